import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { asList, asMap, get, isContainer, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { ROOT } from '../../schema/types';
import type { BundleSource } from '../bundle';
import type { Acknowledgement, Finding } from '../diagnostics';
import { carry, copy, describeOrigin, mapChildren, mark, type Origin, originAt, setIn, trail } from '../origins';
import { merge } from '../resolve/merge';
import { Coercion } from './coerce';
import { readText, Unreadable } from './parse-yaml';
import { readYaml } from './read-yaml';

/** The names that a bundle's root file may have. */
export const ROOT_NAMES = ['databricks.yml', 'databricks.yaml', 'bundle.yml', 'bundle.yaml'];

/** In a target, a bare value stands for `{ default: value }`. */
function longForm(value: Json, name: string | number, variables: JsonMap): Json {
  const keys = isMap(value)
    ? Object.keys(value)
        .filter((key) => key !== 'description')
        .sort()
        .join()
    : '';
  if (['default', 'default,type', 'lookup'].includes(keys)) return value;
  const result = mark<JsonMap>({}, originAt(variables, name));
  carry(result, 'default', variables, name);
  return result;
}

/** Reads the files of one bundle, and keeps what comes to light. */
export class Loader {
  readonly findings: Finding[] = [];
  readonly acknowledgements: Acknowledgement[] = [];
  readonly files: string[] = [];
  incomplete = false;

  constructor(
    private readonly root: string,
    private readonly dropUnknown = false,
  ) {}

  /** A finding below `targets` concerns that target alone. */
  readonly report = (finding: Finding): void => {
    const inTarget = finding.path[0] === 'targets' && finding.path.length > 2;
    this.findings.push(inTarget ? { ...finding, target: String(finding.path[1]) } : finding);
  };

  private note(
    rule: string,
    document: JsonMap,
    path: Path,
    message: string,
    hint: string,
    severity?: Finding['severity'],
  ): void {
    this.report({ rule, severity, message, hint, path, origins: trail(document, path) });
  }

  /** A document with the types of the schema. */
  coerce(document: JsonMap): JsonMap {
    return asMap(new Coercion(this.report, this.dropUnknown).run(document, ROOT));
  }

  /** One file of the bundle, or `undefined` if it cannot be read. */
  read(file: string): JsonMap | undefined {
    this.files.push(file);
    const written = this.parse(file);
    return written && this.coerce(this.modernize(written));
  }

  /** The mapping in a YAML or JSON file, or `undefined` if it cannot be read. */
  parse(file: string): JsonMap | undefined {
    try {
      const { value, findings, acknowledgements } = readYaml(readText(file), file);
      if (value !== null && !isMap(value)) {
        throw new Unreadable(
          'yaml-syntax',
          'the file is not a mapping of sections',
          'start it with a key such as bundle or resources',
        );
      }
      findings.forEach(this.report);
      this.acknowledgements.push(...acknowledgements);
      return asMap(value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.incomplete = true;
      const origin: Origin = { site: { file, line: error.line }, layer: 'base' };
      this.report({ rule: error.rule, message: error.message, hint: error.hint, path: [], origins: [origin] });
      return undefined;
    }
  }

  /** Rewrites the old name of `targets`, and the short form of a target's variables. */
  private modernize(written: JsonMap): JsonMap {
    const document = copy(written);
    if (document.environments && document.targets) {
      this.note(
        'conflicting-fields',
        document,
        ['environments'],
        '`environments` is the old name of `targets`, and the CLI refuses both',
        'move its entries to `targets`',
      );
    } else if (document.environments) {
      carry(document, 'targets', document, 'environments');
    }
    delete document.environments;
    if (!isMap(document.targets)) return document;
    document.targets = mapChildren(document.targets, (target) => {
      const variables = get(target, 'variables');
      if (!isMap(target) || !isMap(variables)) return target;
      return setIn(
        target,
        ['variables'],
        mapChildren(variables, (value, name) => longForm(value, name, variables)),
      );
    });
    return document;
  }

  private matches(document: JsonMap, index: number, entry: string): string[] {
    const problem = (message: string, hint: string, severity?: Finding['severity']): string[] => {
      this.note('invalid-include', document, ['include', index], `include ${quoted(entry)} ${message}`, hint, severity);
      return [];
    };
    if (isAbsolute(entry)) return problem('is an absolute path', 'make it relative to the bundle root');
    const found = glob(this.root, entry).filter(
      (file) => !(dirname(file) === this.root && ROOT_NAMES.includes(basename(file))),
    );
    if (!found.length && entry.includes('${')) {
      return problem(
        'matches nothing, because variables are not replaced in include',
        'write the path out',
        isGlob(entry) ? 'warning' : undefined,
      );
    }
    if (!found.length && !isGlob(entry) && !ROOT_NAMES.includes(entry))
      return problem('matches no file', 'correct the path, or remove the entry');
    const other = found.find((file) => !/\.(?:ya?ml|json)$/.test(file));
    if (other) problem(`matches ${displayPath(other)}, which is not YAML or JSON`, 'end the pattern in .yml');
    return found.filter((file) => /\.(?:ya?ml|json)$/.test(file));
  }

  /** The files that `document` includes, in the CLI's order. */
  readIncludes(document: JsonMap): JsonMap[] {
    const entries = asList(document.include as Json[]).map(String);
    const files = new Set(entries.flatMap((entry, index) => this.matches(document, index, entry)));
    entries.forEach((entry, index) => {
      const missed = entry.includes('**')
        ? [entry.replace('**/', ''), entry.replace('**', '*/*')].flatMap((deeper) => glob(this.root, deeper))
        : [];
      const file = missed.find(
        (candidate) => !files.has(candidate) && /\.ya?ml$/.test(candidate) && !ROOT_NAMES.includes(basename(candidate)),
      );
      if (!file) return;
      const message = `include ${quoted(entry)} leaves out ${displayPath(file)}, because ** matches exactly one folder`;
      this.note('invalid-include', document, ['include', index], message, 'add an entry for each depth', 'warning');
    });
    return [...files].flatMap((file) => {
      const included = this.files.includes(file) ? undefined : this.read(file);
      if (!included?.include) return included ? [included] : [];
      this.note(
        'invalid-include',
        included,
        ['include'],
        'the CLI ignores include outside the root file',
        'move these entries to the root file',
        'warning',
      );
      return [setIn(included, ['include'], undefined)];
    });
  }

  /** The root document with the included ones merged in. `taken` holds resources that count as defined already. */
  mergeIncludes(document: JsonMap, included: readonly JsonMap[], taken: readonly JsonMap[] = [document]): JsonMap {
    if (!included.length) return document;
    const seen = new Map<string, Origin | undefined>();
    const resourcesIn = (file: JsonMap): Path[] =>
      Object.entries(asMap(file.resources)).flatMap(([kind, entries]) =>
        Object.keys(asMap(entries)).map((key) => ['resources', kind, key]),
      );
    for (const file of taken) for (const path of resourcesIn(file)) seen.set(path.join('.'), trail(file, path).at(-1));
    for (const file of included) {
      for (const path of resourcesIn(file)) {
        if (seen.has(path.join('.'))) {
          const message = `the key ${quoted(path[2])} is also defined at ${describeOrigin(seen.get(path.join('.')))}`;
          this.note('duplicate-key', file, path, message, 'give each its own key; only a target can add to a resource');
        }
        seen.set(path.join('.'), trail(file, path).at(-1));
      }
    }
    // Merged in pairs, since merging each of a thousand files into the sum would copy the sum each time.
    const sum = (files: readonly JsonMap[]): JsonMap =>
      files.length === 1
        ? files[0]
        : merge(sum(files.slice(0, files.length >> 1)), sum(files.slice(files.length >> 1)), ROOT, [], this.report);
    return sum([document, ...included]);
  }
}

function rootFileAt(path: string): string {
  if (!existsSync(path)) throw new UsageError(`${displayPath(path)} does not exist`);
  if (!statSync(path).isDirectory()) return path;
  const name = ROOT_NAMES.find((candidate) => existsSync(join(path, candidate)));
  if (!name) throw new UsageError(`there is no ${listed(ROOT_NAMES, 'or')} in ${displayPath(path)}`);
  return join(path, name);
}

/** The values that `.databricks/bundle/<target>/variable-overrides.json` gives, laid over the targets' own. */
function withOverrideFiles(document: JsonMap, root: string, names: readonly string[], loader: Loader): JsonMap {
  let result = document;
  for (const name of names) {
    const file = join(root, '.databricks', 'bundle', name, 'variable-overrides.json');
    const values = existsSync(file) ? asMap(loader.parse(file)) : {};
    for (const variable of Object.keys(values)) {
      const declared = get(document.variables, variable);
      const place = ['targets', name, 'variables', variable];
      if (declared === undefined || get(declared, 'lookup')) continue;
      const origin = originAt(values, variable) as Origin;
      result = setIn(
        result,
        [...place, 'default'],
        values[variable],
        isContainer(values[variable]) ? undefined : { ...origin, layer: 'target' },
      );
    }
  }
  return result;
}

/** How {@link loadYamlBundle} reads. */
export interface LoadOptions {
  /** Drops the fields that the schema lacks, as the CLI does. */
  readonly dropUnknown?: boolean;
  /** Reads the deployer's own `variable-overrides.json` files. */
  readonly overrideFiles?: boolean;
}

/** Reads the bundle in a folder, or the one whose root file is `path`. Nothing in it is executed. */
export function loadYamlBundle(path: string, options: LoadOptions = {}): BundleSource {
  const file = rootFileAt(resolve(path));
  const root = dirname(file);
  const loader = new Loader(root, options.dropUnknown);
  const main = loader.read(file) ?? {};
  let document = loader.mergeIncludes(main, loader.readIncludes(main));
  const declared = Object.keys(asMap(document.targets));
  const names = declared.length ? declared : ['default'];
  if (options.overrideFiles) document = withOverrideFiles(document, root, names, loader);
  const { findings, acknowledgements, files, incomplete } = loader;
  return {
    root,
    rootFile: file,
    document,
    targets: names.map((name) => ({ name })),
    findings,
    acknowledgements,
    files,
    incomplete,
  };
}
