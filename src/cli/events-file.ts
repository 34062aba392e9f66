import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { EVENT_FIELDS, type OutsideEvent, RUN_STATUSES } from '../analysis/timing/simulation/events';
import { InputError, UsageError } from '../base/errors';
import { disk } from '../base/files';
import { asMap, get, isMap, type Json, type JsonMap } from '../base/json';
import { describeSite } from '../base/site';
import { didYouMean } from '../base/suggest';
import { listed, quoted } from '../base/wording';
import { originAt } from '../model/origins';
import { readYaml } from '../model/read/read-yaml';
import { readText, Unreadable } from '../model/read/yaml/text';
import { parseTime, TIME_FORM } from './times';

/** The version of the format. A later release reads every earlier one, and a file without a version is of the first. */
const VERSION = 1;
const FIELDS = ['at', ...EVENT_FIELDS, 'status'];

function readDocument(file: string): Json {
  try {
    const { value, findings } = readYaml(readText(disk, file), file);
    if (!findings.length) return value;
    const [{ rule, path, origins }] = findings;
    const twice = `${quoted(path.at(-1))} is given twice; start each event with a dash`;
    const problem = rule === 'duplicate-yaml-key' ? twice : 'the file has a second document; remove the ---';
    throw new InputError(`${describeSite(origins[0].site)}: ${problem}`);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`${describeSite({ file, ...error.span })}: ${error.message}; ${error.hint}`);
  }
}

function eventFrom(event: JsonMap, timezone: string, refuse: (problem: string, field?: string) => never): OutsideEvent {
  const stray = Object.keys(event).find((field) => !FIELDS.includes(field));
  if (stray)
    refuse(
      `an event has no field ${quoted(stray)}; ${didYouMean(stray, FIELDS, 'it has at, and table, file or job')}`,
      stray,
    );
  const [subject, ...others] = EVENT_FIELDS.filter((one) => event[one]);
  const name = event[subject];
  const isId = subject === 'job' && (Number.isSafeInteger(name) || typeof name === 'bigint');
  if (!event.at || others.length || (typeof name !== 'string' && !isId))
    refuse('an event needs at, and either table or file or job');
  const at =
    parseTime(String(event.at), timezone) ??
    refuse(`${quoted(event.at)} is not a time in ${timezone}; ${TIME_FORM}`, 'at');
  if (subject !== 'job') {
    if (event.status !== undefined) refuse('only the event of a job has a status', 'status');
    return subject === 'table' ? { at, table: String(name).trim() } : { at, file: String(name) };
  }
  const status =
    RUN_STATUSES.find((one) => one === (event.status ?? 'SUCCESS')) ??
    refuse(`the status cannot be ${quoted(event.status)}; write ${listed(RUN_STATUSES, 'or')}`, 'status');
  return { at, job: String(name), status };
}

/** The events in a YAML or JSON file: a list, or `{ version, events }`. Times without an offset are in `timezone`. */
export function readEvents(path: string, timezone: string): OutsideEvent[] {
  const file = resolve(path);
  if (!existsSync(file)) throw new UsageError(`${path} does not exist`);
  const document = readDocument(file);
  const version = get(document, 'version') ?? VERSION;
  if (String(version) !== String(VERSION))
    throw new InputError(`${path} has the version ${version}, and this release reads ${VERSION}; upgrade lakeflow-cdk`);
  const events = isMap(document) ? document.events : document;
  if (!Array.isArray(events))
    throw new InputError(
      `${path} must hold a list of events, such as "- { at: 2027-01-31T06:00Z, table: main.raw.orders }"`,
    );
  return events.map((event, index) =>
    eventFrom(asMap(event), timezone, (problem, field) => {
      throw new InputError(
        `${describeSite(((field && originAt(event, field)) || originAt(events, index))?.site)}: ${problem}`,
      );
    }),
  );
}
