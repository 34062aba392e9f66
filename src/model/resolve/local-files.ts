import { resolve } from 'node:path';
import { pathFrom } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { asList, asMap, fingerprint, getIn, isContainer, type Json, type JsonMap, jsonMapIn } from '../../base/json';
import { unicodeEscape } from '../../base/wording';
import type { BundleSource } from '../bundle';
import { isMistakenForFile, isRemotePath } from '../files/path-forms';
import { dependenciesOf, folderOf, fromRoot } from '../files/paths';
import { LIMITS } from '../limits';
import { mark, originOf, setIn } from '../origins';
import { isKnownText } from '../references';

type Folder = Pick<BundleSource, 'files' | 'root'>;

/** The field that the text of each type's `file_path` goes to. */
export const INLINED_FIELDS: ReadonlyMap<string, string> = new Map([
  ['dashboards', 'serialized_dashboard'],
  ['genie_spaces', 'serialized_space'],
]);

/** The types whose `file_path` the CLI reads itself, and does not upload. */
export const READ_FROM_DISK = ['alerts', ...INLINED_FIELDS.keys()];

/** What an alert takes from its file as it stands there. */
const ALERT_FIELDS = [
  'custom_summary',
  'evaluation',
  'parameters',
  'parent_path',
  'run_as',
  'run_as_user_name',
  'schedule',
];
/** The texts of an alert, and the lists of lines that its file has for them. */
export const ALERT_LINES = { query_text: 'query_lines', custom_description: 'custom_description_lines' };

/** The required fields that an alert with a `file_path` takes from that file. */
export const IN_ALERT_FILE = ['evaluation', 'query_text', 'schedule'];

/** The text of the file at a path from the bundle's root. Unset if there is none to read, which a rule reports. */
export function textAt({ files, root }: Folder, path: unknown): string | undefined {
  try {
    const file = isKnownText(path) && resolve(root, path);
    return file && files.kindOf(file) === 'file' ? files.read(file, LIMITS.fileBytes).toString() : undefined;
  } catch {
    return undefined;
  }
}

function withAlertFile(alert: JsonMap, folder: Folder): JsonMap {
  const file = jsonMapIn(textAt(folder, alert.file_path)) ?? {};
  let result = alert;
  for (const field of ALERT_FIELDS) if (file[field]) result = setIn(result, [field], file[field]);
  for (const [field, list] of Object.entries(ALERT_LINES)) {
    const lines = asList(file[list] as Json[]).map((line) => `${line}\n`);
    if (lines.length) result = setIn(result, [field], lines.join(''));
  }
  return result;
}

/** JSON as Go writes it: with sorted keys, and with the characters of HTML escaped. */
const goJson = (value: Json): string => fingerprint(value).replace(/[<>&\u2028\u2029]/g, unicodeEscape);

function withInlinedFile(kind: string, resource: JsonMap, field: string, folder: Folder): JsonMap {
  const text = textAt(folder, resource.file_path);
  if (text !== undefined) return setIn(resource, [field], text);
  return kind === 'genie_spaces' && isContainer(resource[field])
    ? setIn(resource, [field], goJson(resource[field]))
    : resource;
}

/** One library for each file that a pattern matches. A pattern that matches nothing stays. */
function expandLibrary(library: Json, { files, root }: Folder): Json[] {
  const at = [getIn(library, ['notebook', 'path']) === undefined ? 'file' : 'notebook', 'path'];
  const path = getIn(library, at);
  const matches = isKnownText(path) && isGlob(path) && !isRemotePath(path) ? glob(files, root, path) : [];
  return matches.length
    ? matches.map((file) => setIn(asMap(library), at, fromRoot(pathFrom(root, file), '')))
    : [library];
}

function withExpandedLibraries(pipeline: JsonMap, folder: Folder): JsonMap {
  const { libraries } = pipeline;
  if (!Array.isArray(libraries)) return pipeline;
  return setIn(
    pipeline,
    ['libraries'],
    mark(
      libraries.flatMap((one) => expandLibrary(one, folder)),
      originOf(libraries),
    ),
  );
}

/** A resource with what the CLI takes from the deployer's disk: the text of files, and the matches of patterns. */
export function withLocalFiles(kind: string, written: JsonMap, folder: Folder): JsonMap {
  const field = INLINED_FIELDS.get(kind);
  if (field) return withInlinedFile(kind, written, field, folder);
  if (kind === 'alerts') return withAlertFile(written, folder);
  const resource = kind === 'pipelines' ? withExpandedLibraries(written, folder) : written;
  return dependenciesOf(kind, resource)
    .filter(({ text }) => isMistakenForFile(text) && !text.includes(':'))
    .reduce((result, { text, at }) => setIn(result, at, fromRoot(text, folderOf(resource, at, folder.root))), resource);
}
