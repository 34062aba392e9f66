import { basename, isAbsolute, join } from 'node:path';
import { pathFrom, realPath, startOf } from '../base/files';
import { glob, isGlob } from '../base/glob';
import { asList, asMap, get, isMap, type Json, type JsonMap } from '../base/json';
import { quoted } from '../base/wording';
import type { BundleSource } from '../model/bundle';
import { rebasePaths } from '../model/files/paths';
import { mapChildren, originAt, setIn, without } from '../model/origins';
import { ROOT_NAMES } from '../model/read/loader';
import { withoutMarker } from '../model/write/generated-files';
import { lastGenerated } from '../model/write/next-files';
import { objectType, ROOT } from '../schema/types';
import {
  type Code,
  type CodeMember,
  type CodeStatement,
  Constant,
  library,
  method,
  newCode,
  newConstruct,
  optional,
  text,
} from './typescript/code';
import { wishesFor } from './typescript/names';
import type { CodeScope } from './typescript/scope';
import { overrides, propMembers, type Stray, separate } from './values';

/** Sections of the root or of a target, with their paths from the root. */
function rebased(sections: JsonMap, root: string): JsonMap {
  return mapChildren(sections, (value, key) => {
    if (!isMap(value)) return value;
    if (key === 'artifacts')
      return mapChildren(value, (artifact) => (isMap(artifact) ? rebasePaths(key, artifact, root) : artifact));
    return key === 'sync' ? rebasePaths(key, value, root) : value;
  });
}

/** Settings are written where they stand, at the top or on a target, so there is one value of each. */
const once = <T>(value: T): Map<string, T> => new Map([['', value]]);

const bundleMembers = (settings: JsonMap, scope: CodeScope): CodeMember[] =>
  propMembers(once(settings), objectType('Bundle'), scope, { given: ['name'] });

const modeCode = (mode: Json): Code =>
  text(String(mode)) + (mode === 'development' || mode === 'production' ? '' : ' as never');

/**
 * The patterns of `include` that match only files which synth will write. Any other entry that matches something is replaced
 * by the code. One that matches nothing yet stays too, since its files may be generated before a deploy.
 */
function includesToKeep(source: BundleSource, kept: ReadonlySet<string>, scope: CodeScope): string[] | undefined {
  const { document, files, root, yamlFiles } = source;
  const imported = new Set(yamlFiles.slice(1));
  const entries = asList(document.include as Json[]).map(String);
  const staying = entries.filter((entry) => {
    if (isAbsolute(entry) || ROOT_NAMES.includes(basename(entry))) return false;
    const matches = glob(files, root, entry).filter((file) => imported.has(file));
    const isKept = isGlob(entry) && matches.every((file) => kept.has(file));
    if (!matches.length) scope.note(`include ${quoted(entry)} matches no file yet, so the app keeps it`);
    else if (isGlob(entry) && !isKept)
      scope.note(
        `include ${quoted(entry)} is replaced by the code, so a file that appears there later is not deployed`,
      );
    return isKept || !matches.length;
  });
  return staying.length ? staying : undefined;
}

/** Lets the app generate what another has generated with the YAML, since its synth would remove those files otherwise. */
function generatedFileStatements(
  { root, files }: BundleSource,
  kept: ReadonlySet<string>,
  scope: CodeScope,
): CodeStatement[] {
  return lastGenerated(root)
    .filter((file) => !kept.has(file))
    .map((file) => ({
      code: method(
        scope.bundle,
        'addFile',
        text(pathFrom(root, file)),
        text(withoutMarker(startOf(files, file, Infinity))),
      ),
    }));
}

/** The `Bundle`, with everything at the top level that is not a construct of its own. */
export function bundleStatements(
  source: BundleSource,
  outdir: Code,
  keptFiles: readonly string[],
  scope: CodeScope,
): CodeStatement[] {
  const { document, root, schema } = source;
  const kept = new Set(keptFiles.map((path) => join(root, path)));
  const include = includesToKeep(source, kept, scope);
  const strays: Stray[] = [];
  const own = setIn(without(document, ['resources', 'targets', 'variables']), ['include'], include);
  const sections = separate(rebased(own, root), ROOT, strays);
  const members = [
    { key: 'outdir', value: outdir },
    ...(schema.file ? [{ key: 'schema', value: text(pathFrom(root, realPath(schema.file))) }] : []),
    ...bundleMembers(asMap(sections.bundle), scope),
    ...propMembers(once(sections), ROOT, scope, { given: ['bundle'] }),
  ];
  const name = String(get(document.bundle, 'name') ?? '') || basename(root) || 'bundle';
  const comment = scope.commentsIn(Object.values(sections));
  const site = originAt(document, 'bundle')?.site ?? {};
  return [
    { code: newCode(library('Bundle'), text(name), { members }), constant: scope.bundle, site, comment },
    ...overrides(scope.bundle, once(strays), scope),
    ...generatedFileStatements(source, kept, scope),
  ];
}

/** A `Target` for each that the bundle declares. */
export function targetStatements(
  { document, root }: BundleSource,
  previewed: ReadonlySet<string>,
  scope: CodeScope,
): CodeStatement[] {
  const declared = Object.entries(asMap(document.targets));
  // The target that the CLI makes up has to be written out if it is to have the preview.
  const all = declared.length || !previewed.size ? declared : [['default', {}] as const];
  return all.flatMap(([name, target]) => {
    scope.place = `the target ${name}`;
    const strays: Stray[] = [];
    const type = objectType('Target');
    const own = rebased(without(target, ['resources', 'variables']), root);
    const sections = separate(own, type, strays, ['targets', name]);
    const settings = without(sections.bundle, ['name', 'databricks_cli_version']);
    const { mode, default: isDefault } = sections;
    const members: CodeMember[] = [
      ...(mode ? [{ key: 'mode', value: modeCode(mode), comment: scope.commentAt([target], 'mode') }] : []),
      ...optional('default', isDefault === true && 'true'),
      ...optional('previews', previewed.has(name) && "['multiple-triggers']"),
      ...optional('bundle', Object.keys(settings).length > 0 && { members: bundleMembers(settings, scope) }),
      ...propMembers(once(sections), type, scope, { given: ['bundle', 'mode', 'default'] }),
    ];
    const constant = new Constant(wishesFor(name, 'target'));
    scope.targets.set(name, constant);
    const code = newConstruct(library('Target'), scope.bundle, name, members);
    const site = originAt(document.targets, name)?.site;
    return [
      { code, constant, site, comment: scope.commentsIn([sections]) },
      ...overrides(scope.bundle, once(strays), scope),
    ];
  });
}
