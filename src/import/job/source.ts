import { join } from 'node:path';
import { asList, asMap, getIn, isMap, type Json, type JsonMap } from '../../base/json';
import { type BundleSource, isApplicationId } from '../../model/bundle';
import { Log } from '../../model/findings';
import { copy, mark, originOf, setIn, without } from '../../model/origins';
import { Coercion } from '../../model/read/coerce';
import { withImpliedNotes } from '../../model/read/implied-notes';
import { withoutDefaults } from '../../model/resolve/api-defaults';
import { ROOT_FILE } from '../../model/write/generated-files';
import type { Schema } from '../../schema/types';
import type { JobExport } from './export';

/** Whom a job runs as, where its settings do not say and it is not simply whoever made it. */
export function impliedRunAs({ settings, envelope }: JobExport): JsonMap | undefined {
  const name = envelope.run_as_user_name;
  if (settings.run_as || typeof name !== 'string' || name === envelope.creator_user_name) return undefined;
  if (isApplicationId(name)) return { service_principal_name: name };
  return name.includes('@') ? { user_name: name } : undefined;
}

/** An entry of a request's `access_control_list` as one of `permissions`. */
const permission = (entry: Json): Json =>
  isMap(entry) && entry.permission_level !== undefined
    ? setIn(without(entry, ['permission_level']), ['level'], entry.permission_level)
    : entry;

/** Whether the job has no queue in its workspace, although nothing in its settings turns it off. */
export const lacksQueue = ({ settings: { queue } }: JobExport): boolean =>
  queue === undefined || queue === null || (isMap(queue) && queue.enabled === undefined);

/** The settings of the API as a bundle has to write them to deploy the same job. */
function inBundleTerms(exported: JobExport): JsonMap {
  const { settings, envelope } = exported;
  const entries = asList(envelope.access_control_list as Json[]).map(permission);
  const added: [field: string, value: Json | undefined][] = [
    ['queue', lacksQueue(exported) ? { enabled: false } : undefined],
    ['run_as', impliedRunAs(exported)],
    ['permissions', entries.length ? [...asList(settings.permissions as Json[]), ...entries] : undefined],
  ];
  return added.reduce((job, [field, value]) => (value ? setIn(job, [field], value) : job), settings);
}

/** The job as the only one of a bundle. */
function documentOf(exported: JobExport): JsonMap {
  const { file, form, key, content } = exported;
  const withName = (document: JsonMap): JsonMap => setIn(document, ['bundle'], { name: key });
  if (form === 'bundle') return withName(asMap(content.value));
  const origin = originOf(exported.settings) ?? { site: { file, line: 1, column: 1 }, layer: 'base' };
  return withName(setIn({}, ['resources', 'jobs', key], mark(copy(inBundleTerms(exported)), origin)));
}

/** Where {@link jobSource} puts a job, and what it reads it by. */
export interface JobSetting {
  /** The root of the bundle that the job is for. */
  readonly root: string;
  readonly schema: Schema;
  /** A bundle includes the file, so what it says against a mode is meant. */
  readonly isIncluded: boolean;
}

/** A bundle that deploys one job as it is, without its defaults, and the names of the fields that were left out. */
export function jobSource(
  exported: JobExport,
  { root, schema, isIncluded }: JobSetting,
): { source: BundleSource; dropped: readonly string[] } {
  const { file, files, key, content } = exported;
  const log = new Log();
  for (const finding of [...content.findings, ...content.dataFindings]) log.report(finding);
  const typed = asMap(new Coercion(log, schema).run(documentOf(exported), schema.root));
  const place = ['resources', 'jobs', key];
  const { resource: job, dropped } = withoutDefaults(asMap(getIn(typed, place)), isIncluded);
  const document = setIn(typed, place, job);
  const source = {
    root,
    rootFile: join(root, ROOT_FILE),
    document,
    parts: [document],
    schema,
    targets: [{ name: 'default' }],
    findings: log.findings,
    flaws: log.flaws,
    acknowledgements: content.acknowledgements,
    notes: withImpliedNotes(content.notes, document),
    dataNotes: content.dataNotes,
    deadlines: [],
    files,
    yamlFiles: [file],
  };
  return { source, dropped };
}
