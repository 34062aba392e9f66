import { posix } from 'node:path';
import { formatPath, getIn, isContainer } from '../../src/base/json';
import { localPaths } from '../../src/model/files/paths';
import { mapChildren, setIn } from '../../src/model/origins';
import { loadYaml } from '../../src/project/load';
import { LoadedBundle } from '../../src/project/loaded-bundle';
import { ALLOWED } from './allowed';
import { DEPLOYER } from './stub-workspace';
import { verdictDifferences } from './verdicts';

/**
 * The bundle as it is for one version of the CLI alone, so that what depends on the version is judged for that one.
 * The CLI knows no acknowledgements.
 */
export function loadFor(root, { version, schema }, variables = {}, dropUnknown = true) {
  const { source } = loadYaml(root, { dropUnknown, schema });
  const isRead = Object.keys(source.document).length > 0;
  const document = isRead ? setIn(source.document, ['bundle', 'databricks_cli_version'], version) : source.document;
  return new LoadedBundle({ ...source, document, acknowledgements: [] }, undefined, { user: DEPLOYER, variables });
}

/** The model names local files from the bundle's root. This is where the CLI says that they will be. */
export function withUploadedPaths(model, root) {
  const levels = (model.sync?.paths ?? []).map((path) => path.split('/').filter((step) => step === '..').length);
  const syncRoot = posix.join(root, '../'.repeat(Math.max(0, ...levels)));
  const folder = model.experimental?.immutable_folder ? '${workspace.snapshot_path}/files' : model.workspace.file_path;
  const uploaded = (type, { at, kind, path, flag }) => {
    const inside = posix.relative(syncRoot, posix.join(root, path)) || '.';
    if (kind === 'absolute' || path.startsWith('${')) return flag + path;
    if (at.at(-1) === 'file_path') return type === 'alerts' ? posix.join(path) : inside;
    if (kind !== 'pattern' || at.includes('glob'))
      return flag + posix.join(folder, kind === 'notebook' ? inside.replace(/(?<!\.designer)\.\w+$/, '') : inside);
    return at.includes('dependencies') && !inside.startsWith('.') ? `./${inside}` : inside;
  };
  return mapChildren(model.resources, (entries, type) =>
    mapChildren(entries, (resource) =>
      localPaths(type, resource).reduce((result, found) => setIn(result, found.at, uploaded(type, found)), resource),
    ),
  );
}

const isEmpty = (value) => value == null || (isContainer(value) && Object.values(value).every(isEmpty));

export function valueDifferences(ours, theirs, path = []) {
  if (isEmpty(ours) && isEmpty(theirs)) return [];
  if (isContainer(ours ?? {}) && isContainer(theirs ?? {}) && ours && theirs) {
    const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
    return keys.flatMap((key) => valueDifferences(getIn(ours, [key]), getIn(theirs, [key]), [...path, key]));
  }
  // The CLI's JSON is read with ordinary numbers.
  const same = (typeof ours === 'bigint' ? Number(ours) : ours) === theirs;
  return same ? [] : [{ kind: 'value', path: formatPath(path), ours, theirs }];
}

export const withReasons = (differences) =>
  differences.map((one) => ({ ...one, reason: ALLOWED.find(({ when }) => when(one))?.reason }));

/**
 * Holds what we make of one target of a bundle against the answer of a CLI. Each difference has the `reason` for which
 * it is allowed, if it is. Where we report an error, values are not compared, since we promise none.
 */
export function compare(root, answer, cli) {
  const bundle = loadFor(root, cli, answer.variables);
  // As in the commands, rules see unknown fields, and the model that is shown lacks them.
  const all = loadFor(root, cli, answer.variables, false).validate({ now: new Date('2027-01-01') });
  const findings = all.filter(({ targets }) => targets.includes(answer.target));
  const differences = verdictDifferences(findings, all, answer);
  if (answer.accepted && findings.every(({ severity }) => severity !== 'error'))
    differences.push(...valueDifferences(withUploadedPaths(bundle.model(answer.target), root), answer.resources));
  return withReasons(differences);
}

export const notAllowed = (differences) => differences.filter(({ reason }) => !reason);
