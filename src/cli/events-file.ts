import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileEvent, TableEvent } from '../analysis/simulation/firings';
import { InputError, UsageError } from '../base/errors';
import { disk } from '../base/files';
import { asMap, get, isMap, type Json } from '../base/json';
import { describeSite } from '../base/site';
import { didYouMean } from '../base/suggest';
import { quoted } from '../base/wording';
import { originAt } from '../model/origins';
import { readText, Unreadable } from '../model/read/parse-yaml';
import { readYaml } from '../model/read/read-yaml';
import { parseTime, TIME_FORM } from './times';

/** The version of the format. A later release reads every earlier one, and a file without a version is of the first. */
const VERSION = 1;
const FIELDS = ['at', 'table', 'file'];

function readDocument(file: string): Json {
  try {
    const {
      value,
      findings: [first],
    } = readYaml(readText(disk, file), file);
    if (first)
      throw new InputError(
        `${describeSite(first.origins[0].site)}: ${first.rule === 'duplicate-yaml-key' ? `${quoted(first.path.at(-1))} is given twice; start each event with a dash` : 'the file has a second document; remove the ---'}`,
      );
    return value;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`${describeSite({ file, ...error.position })}: ${error.message}; ${error.hint}`);
  }
}

/** The events in a YAML or JSON file: a list, or `{ version, events }`. Times without an offset are in `timezone`. */
export function readEvents(path: string, timezone: string): (TableEvent | FileEvent)[] {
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
  return events.map((event, index) => {
    const refuse = (problem: string, field?: string): never => {
      throw new InputError(
        `${describeSite(((field && originAt(event, field)) || originAt(events, index))?.site)}: ${problem}`,
      );
    };
    const stray = Object.keys(asMap(event)).find((field) => !FIELDS.includes(field));
    if (stray)
      refuse(
        `an event has no field ${quoted(stray)}; ${didYouMean(stray, FIELDS, 'it has at, and table or file')}`,
        stray,
      );
    const { at, table, file: written } = asMap(event);
    const name = table ?? written;
    if (!at || typeof name !== 'string' || !name || (table && written))
      refuse('an event needs at, and either table or file');
    const time =
      parseTime(String(at), timezone) ?? refuse(`${quoted(at)} is not a time in ${timezone}; ${TIME_FORM}`, 'at');
    return table ? { at: time, table: String(name).trim() } : { at: time, file: String(name) };
  });
}
