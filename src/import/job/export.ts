import { InputError } from '../../base/errors';
import { displayPath, type Files, withTexts } from '../../base/files';
import { asList, asMap, get, isMap, type Json, type JsonMap } from '../../base/json';
import { counted, quoted } from '../../base/wording';
import { without } from '../../model/origins';
import { readYaml, type YamlFile } from '../../model/read/read-yaml';
import { readText, Unreadable } from '../../model/read/yaml/text';
import { referableKey } from '../../model/references';
import { isTaskKind, ROOT } from '../../schema/types';

/** One job in a file of its own. */
export interface JobExport {
  readonly file: string;
  /** The files as they were read. */
  readonly files: Files;
  readonly content: YamlFile;
  /** `bundle` is `resources: jobs:`, which means what the CLI makes of it. `api` means what the Jobs API does. */
  readonly form: 'bundle' | 'api';
  readonly key: string;
  readonly settings: JsonMap;
  /** What an answer or a request has beside the settings. */
  readonly envelope: JsonMap;
  /** The job's id in its workspace, in digits. */
  readonly id?: string;
}

/** What the API says about a job, and is no setting of it. */
const ENVELOPE =
  /^(?:job_id|created_time|creator_user_name|run_as_(?:user_name|owner)|effective_\w+|trigger_(?:state|details|history)|has_more|(?:next|prev)_page_token|access_control_list)$/;

/** JSON as YAML that says the same on the same lines. The CLI's YAML lacks some of JSON's escapes and characters. */
function asYaml(text: string): string {
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(
    /\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|.)|[\t\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (found) => {
      if (found === '\t') return ' ';
      if (found.length === 1) return escaped(found);
      return found === '\\/' || found.length > 2 ? JSON.parse(`"${found}"`) : found;
    },
  );
}

function refuse(file: string, problem: string): never {
  const advice = 'save the output of `databricks jobs get JOB_ID`, and import that';
  throw new InputError(`${displayPath(file)} ${problem}; ${advice}`);
}

/** Throws for the other answers of the API that are easy to mistake for a job. */
function refuseOtherAnswers(file: string, value: Json): void {
  const list = asList((Array.isArray(value) ? value : get(value, 'jobs')) as Json[]);
  if (list.some((item) => get(item, 'job_id') !== undefined))
    refuse(file, `is a list of ${counted(list.length, 'job')}, which may leave out their tasks`);
  if (get(value, 'run_id') !== undefined || get(value, 'run_name') !== undefined) refuse(file, 'is a run, not a job');
  if (get(value, 'error_code') !== undefined)
    refuse(file, `is an error from Databricks: ${quoted(get(value, 'message') ?? get(value, 'error_code'))}`);
}

/** Throws unless the settings are all that the job has, since a deploy would remove the rest. */
function requireWhole(file: string, whole: JsonMap, settings: JsonMap): void {
  if (whole.has_more === true || whole.next_page_token)
    refuse(file, 'is one page of a job that has more tasks, clusters, parameters or environments');
  if (whole.fields_to_remove !== undefined || (whole.new_settings !== undefined && settings.name === undefined))
    refuse(file, 'changes a part of a job, and lacks the rest');
  if (asList(settings.tasks as Json[]).length) return;
  const isSingle = Object.keys(settings).some(isTaskKind);
  refuse(file, isSingle ? 'has the single-task form of Jobs API 2.0, which bundles lack' : 'has no list of tasks');
}

function idOf(file: string, id: Json | undefined): string | undefined {
  if (id === undefined || id === null) return undefined;
  const isRounded = typeof id === 'number' && !Number.isSafeInteger(id);
  if (isRounded || typeof id === 'object' || !/^[1-9]\d*$/.test(String(id)))
    refuse(file, 'has a job_id that is not a whole number with all its digits');
  return String(id);
}

/** The key that `databricks bundle generate job` makes of a name, changed where no reference could name it. */
function keyFor(name: Json | undefined): string {
  const words = typeof name === 'string' ? name.toLowerCase().match(/[\p{L}\p{Nd}]+/gu) : null;
  return words ? referableKey([...words.join('_')].slice(0, 100).join(''), 'job') : 'job';
}

type JobInFile = Pick<JobExport, 'form' | 'key' | 'settings' | 'envelope' | 'id'>;

function jobInBundleForm(whole: JsonMap): JobInFile | undefined {
  const jobs = Object.entries(asMap(get(whole.resources, 'jobs')));
  const isAlone = Object.keys(whole).length === 1 && Object.keys(asMap(whole.resources)).length === 1;
  if (!isAlone || jobs.length !== 1 || !isMap(jobs[0][1])) return undefined;
  return { form: 'bundle', key: jobs[0][0], settings: jobs[0][1], envelope: {} };
}

function jobInApiForm(file: string, whole: JsonMap): JobInFile | undefined {
  const keys = Object.keys(whole);
  // A job has these three sections too.
  if (keys.some((key) => ROOT.fields.has(key) && !['run_as', 'permissions', 'environments'].includes(key)))
    return undefined;
  const wrapped = [whole.settings, whole.new_settings].find(isMap);
  if (!wrapped && !keys.some((key) => ['tasks', 'job_id'].includes(key) || isTaskKind(key))) return undefined;
  const settings = wrapped ?? whole;
  requireWhole(file, whole, settings);
  return {
    form: 'api',
    key: keyFor(settings.name),
    settings: without(
      settings,
      Object.keys(settings).filter((key) => ENVELOPE.test(key)),
    ),
    envelope: { ...settings, ...whole },
    id: idOf(file, whole.job_id),
  };
}

function read(files: Files, file: string): Pick<JobExport, 'files' | 'content'> | undefined {
  try {
    const text = asYaml(readText(files, file));
    return { files: withTexts(files, new Map([[file, text]])), content: readYaml(text, file) };
  } catch (error) {
    if (error instanceof Unreadable) return undefined; // Reading it as a bundle says why.
    throw error;
  }
}

/** The job that a file holds, if that is all that it holds. Throws for a part of a job, and for what only looks like one. */
export function readJobExport(files: Files, file: string): JobExport | undefined {
  const known = read(files, file);
  if (!known) return undefined;
  const { value } = known.content;
  refuseOtherAnswers(file, value);
  const found = jobInBundleForm(asMap(value)) ?? jobInApiForm(file, asMap(value));
  return found && { file, ...known, ...found };
}
