// The files that the YAML had are kept, each by a `Group`.
import { posix } from 'node:path';
import { pathFrom } from '../base/files';
import type { BundleSource } from '../model/bundle';
import { originOf } from '../model/origins';
import { whyNotGroupFile } from '../model/write/generated-files';
import { type CodeStatement, Constant, library, newConstruct, text } from './typescript/code';
import { phrase } from './typescript/names';
import type { CodeScope, Ids } from './typescript/scope';

/** The included file that defines a resource, from the bundle's root. Unset if synth cannot write it. */
export function keptFileOf(resource: unknown, { root, yamlFiles }: BundleSource): string | undefined {
  const file = originOf(resource)?.site.file;
  const path = file && yamlFiles.indexOf(file) > 0 ? pathFrom(root, file) : undefined;
  return path === undefined || whyNotGroupFile(path) ? undefined : path;
}

/** The groups of an app, by their files. */
export class Groups {
  private readonly constants = new Map<string, Constant>();

  constructor(
    private readonly ids: Ids,
    private readonly scope: CodeScope,
  ) {}

  /** The scope for a resource of a file, and the statement that declares it if that is still to come. */
  scopeFor(file: string | undefined): { parent: Constant; statements: CodeStatement[] } {
    if (file === undefined) return { parent: this.scope.bundle, statements: [] };
    const known = this.constants.get(file);
    if (known) return { parent: known, statements: [] };
    const name = posix.basename(file).replace(/\..*/, '') || 'resources';
    const constant = new Constant([phrase(name, 'group'), 'group']);
    this.constants.set(file, constant);
    const members = [{ key: 'file', value: text(file) }];
    const code = newConstruct(library('Group'), this.scope.bundle, this.ids.take(name, 'group'), members);
    return { parent: constant, statements: [{ code, constant }] };
  }
}
