import { basename, dirname, isAbsolute } from 'node:path';
import { displayPath, type Files } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { asList, asMap, get, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Schema } from '../../schema/types';
import type { DataNote } from '../data-notes';
import type { DeadlineNote } from '../deadlines';
import { type Acknowledgement, type EarlyRule, foundAt, Log } from '../findings';
import type { Note } from '../notes';
import {
  carry,
  copy,
  describeOrigin,
  mapChildren,
  mark,
  type Origin,
  originAt,
  originsOnPath,
  setIn,
} from '../origins';
import { merge } from '../resolve/merge';
import { Coercion } from './coerce';
import { syntaxAt } from './yaml/syntax';
import { readText, Unreadable } from './yaml/text';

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
  if (value === null || ['default', 'default,type', 'lookup'].includes(keys)) return value;
  const result = mark<JsonMap>({}, originAt(variables, name));
  carry(result, 'default', variables, name);
  return result;
}

/** Reads the files of one bundle, and keeps what comes to light. */
export class Loader {
  readonly log = new Log();
  readonly acknowledgements: Acknowledgement[] = [];
  readonly notes: Note[] = [];
  readonly dataNotes: DataNote[] = [];
  readonly deadlines: DeadlineNote[] = [];
  readonly yamlFiles = new Set<string>();
  incomplete = false;

  constructor(
    readonly files: Files,
    private readonly root: string,
    private readonly schema: Schema,
    private readonly dropUnknown = false,
  ) {}

  private problem(rule: EarlyRule, document: JsonMap, path: Path, message: string, hint: string): void {
    this.log.report({ rule, message, hint, ...foundAt(document, path) });
  }

  /** A document with the types of the schema. */
  coerce(document: JsonMap): JsonMap {
    return asMap(new Coercion(this.log, this.schema, this.dropUnknown).run(document, this.schema.root));
  }

  /** One file of the bundle, or `undefined` if it cannot be read. */
  read(file: string): JsonMap | undefined {
    this.yamlFiles.add(file);
    const written = this.parse(file);
    return written && this.coerce(this.modernize(written));
  }

  /** The mapping in a YAML or JSON file, or `undefined` if it cannot be read. */
  parse(file: string): JsonMap | undefined {
    const { readYaml }: typeof import('./read-yaml') = require('./read-yaml');
    try {
      const { value, findings, acknowledgements, notes, dataNotes, deadlines, dataFindings } = readYaml(
        readText(this.files, file),
        file,
      );
      if (value !== null && !isMap(value)) {
        throw new Unreadable(
          'yaml-syntax',
          'the file is not a mapping of sections',
          'start it with a key such as bundle or resources',
        );
      }
      for (const finding of [...findings, ...dataFindings]) this.log.report(finding);
      for (const acknowledgement of acknowledgements) this.acknowledgements.push(acknowledgement);
      for (const note of notes) this.notes.push(note);
      for (const note of dataNotes) this.dataNotes.push(note);
      for (const deadline of deadlines) this.deadlines.push(deadline);
      return asMap(value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.incomplete = true;
      const origin: Origin = { site: { file, ...error.span }, layer: 'base' };
      this.log.report({ rule: error.rule, message: error.message, hint: error.hint, path: [], origins: [origin] });
      return undefined;
    }
  }

  /** Rewrites the old name of `targets`, and the short form of a target's variables. */
  private modernize(written: JsonMap): JsonMap {
    const document = copy(written);
    if (document.environments && document.targets) {
      this.problem(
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
    document.targets = mapChildren(document.targets, (target, name) => {
      const variables = get(target, 'variables');
      if (!isMap(target) || !isMap(variables)) return target;
      return setIn(
        target,
        ['variables'],
        mapChildren(variables, (value, variable) => {
          if (!syntaxAt(originAt(variables, variable)).timestamp) return longForm(value, variable, variables);
          const message = `unquoted ${value} is read as a date, which the CLI drops here, so the default is deployed`;
          const at = ['targets', name, 'variables', variable];
          this.problem('misread-scalar', document, at, message, `put it in quotes: "${value}"`);
          return undefined;
        }),
      );
    });
    return document;
  }

  /** What keeps a pattern from being matched, if a folder on its way cannot be read. */
  private closedFolder(pattern: string): string | undefined {
    const steps = pattern.split('/');
    for (const folder of steps.flatMap((_, count) => glob(this.files, this.root, steps.slice(0, count).join('/')))) {
      const reason = this.files.whyClosed?.(folder);
      if (reason) return `the folder ${displayPath(folder)} cannot be read: ${reason}`;
    }
    return undefined;
  }

  private matches(document: JsonMap, index: number, entry: string): string[] {
    const problem = (message: string, hint: string, rule: EarlyRule = 'invalid-include'): string[] => {
      this.problem(rule, document, ['include', index], `include ${quoted(entry)} ${message}`, hint);
      return [];
    };
    if (isAbsolute(entry)) return problem('is an absolute path', 'make it relative to the bundle root');
    const closed = this.closedFolder(entry);
    if (closed) {
      this.incomplete = true;
      this.problem('yaml-syntax', document, ['include', index], closed, 'check its permissions');
      return [];
    }
    const found = glob(this.files, this.root, entry).filter(
      (file) => !(dirname(file) === this.root && ROOT_NAMES.includes(basename(file))),
    );
    const slashed = entry.replaceAll('\\', '/');
    if (!found.length && slashed !== entry && glob(this.files, this.root, slashed).length)
      return problem('matches nothing, except on Windows', `write ${quoted(slashed)}, which works everywhere`);
    if (!found.length && entry.includes('${')) {
      return problem(
        'matches nothing, because variables are not replaced in include',
        'write the path out',
        isGlob(entry) ? 'include-misses-files' : undefined,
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
    return [...files].flatMap((file) => {
      const included = this.yamlFiles.has(file) ? undefined : this.read(file);
      if (!included?.include) return included ? [included] : [];
      this.problem(
        'include-misses-files',
        included,
        ['include'],
        'the CLI ignores include outside the root file',
        'move these entries to the root file',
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
    for (const file of taken)
      for (const path of resourcesIn(file)) seen.set(path.join('.'), originsOnPath(file, path).at(-1));
    for (const file of included) {
      for (const path of resourcesIn(file)) {
        if (seen.has(path.join('.'))) {
          const message = `the key ${quoted(path[2])} is also defined at ${describeOrigin(seen.get(path.join('.')))}`;
          this.problem(
            'duplicate-key',
            file,
            path,
            message,
            'give each its own key; only a target can add to a resource',
          );
        }
        seen.set(path.join('.'), originsOnPath(file, path).at(-1));
      }
    }
    // Merged in pairs, since merging each of a thousand files into the sum would copy the sum each time.
    const sum = (files: readonly JsonMap[]): JsonMap =>
      files.length === 1
        ? files[0]
        : merge(
            sum(files.slice(0, files.length >> 1)),
            sum(files.slice(files.length >> 1)),
            this.schema.root,
            [],
            this.log,
          );
    return sum([document, ...included]);
  }
}
