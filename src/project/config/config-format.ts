import * as z from 'zod';
import { isExternalPattern } from '../../analysis/lineage/external';
import type { Files } from '../../base/files';
import { asList, asMap, get, getIn, isMap, type Json, type Path } from '../../base/json';
import type { Site } from '../../base/site';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { termsProblems } from '../../model/deadlines';
import type { Diagnostic } from '../../model/diagnostics';
import { mapChildren } from '../../model/origins';
import { describeValue } from '../../model/read/coerce';
import { readYaml, type YamlFile } from '../../model/read/read-yaml';
import { readText, Unreadable } from '../../model/read/yaml/text';
import { ValidationError } from '../../synth/validation-error';
import { fileFinding } from '../file-finding';
import { Config, type ConfigProblem } from './config';

/** The version of the format. A later release reads every earlier one. */
const VERSION = 1;

const text = z.string().trim().min(1);
const TARGET = z.strictObject({
  previews: z.array(z.enum(['multiple-triggers'])).optional(),
  fileEvents: z.boolean().optional(),
});
const FORMAT = z.strictObject({
  version: z.unknown().transform(() => VERSION),
  sources: z.array(text).min(1).optional(),
  schema: text.optional(),
  rules: z.array(text).optional(),
  severity: z.record(z.string(), z.enum(['error', 'warning', 'off'])).optional(),
  targets: z.record(z.string(), TARGET).optional(),
  external: z.array(text.refine(isExternalPattern)).optional(),
  ids: z.record(z.string(), z.record(z.string(), text)).optional(),
  deadlines: z.array(z.custom<Json>()).optional(),
});

const WANTED: Readonly<Record<string, readonly [what: string, hint: string]>> = {
  array: ['a list', 'put the items in brackets, with commas between them'],
  string: ['text', 'put it in quotes'],
  boolean: ['true or false', 'write one of those, without quotes'],
};

const IDS_FORM = 'write each id under its target, as in ids: { prod: { 123: bundle/key } }';

function problemsOf(issue: z.core.$ZodIssue, document: Json): ConfigProblem[] {
  const at = issue.path as Path;
  const value = getIn(document, at);
  const place = at.length
    ? `${typeof at.at(-1) === 'number' ? 'an item of ' : ''}\`${at.findLast((key) => typeof key === 'string')}\``
    : 'the file';
  switch (issue.code) {
    case 'unrecognized_keys': {
      const fields = Object.keys((at.length ? TARGET : FORMAT).shape);
      return issue.keys.map((key) => ({
        at: [...at, key],
        message: `${at.length ? 'a target' : 'the file'} has no field ${quoted(key)}`,
        hint: didYouMean(key, fields, `it has ${listed(fields)}`),
      }));
    }
    case 'invalid_value': {
      const values = issue.values.map(String);
      const shown = typeof value === 'string' ? quoted(value) : describeValue(value ?? null);
      const hint = didYouMean(String(value), values, `write ${listed(values, 'or')}`);
      return [{ at, message: `${place} cannot be ${shown}`, hint }];
    }
    case 'invalid_type': {
      const [what, hint] = WANTED[issue.expected] ?? ['a mapping', 'write each entry as name: value'];
      const message = `${place} must be ${what}, and is ${describeValue(value ?? null)}`;
      return [{ at, message, hint: at[0] === 'ids' ? IDS_FORM : hint }];
    }
    case 'too_small':
      return [{ at, message: `${place} is empty`, hint: 'fill it in, or remove it' }];
    default: {
      const hint = 'write catalog.schema.table, catalog.schema.*, /Volumes/... or a cloud URL';
      return String(value).trim() ? [{ at, message: `${quoted(value)} is neither a table nor a folder`, hint }] : [];
    }
  }
}

function deadlineProblems(document: Json): ConfigProblem[] {
  return asList(get(document, 'deadlines') as Json[]).flatMap((terms, index) =>
    termsProblems(terms).map((problem) => ({ ...problem, at: ['deadlines', index, ...problem.at] })),
  );
}

function versionProblem(document: Json): ConfigProblem | undefined {
  const version = get(document, 'version') ?? undefined;
  if (!isMap(document)) return undefined;
  if (version === undefined)
    return { at: [], message: 'the file has no `version`', hint: `start it with version: ${VERSION}` };
  if (String(version) === String(VERSION)) return undefined;
  const hint = Number(version) > VERSION ? 'upgrade lakeflow-cdk' : `write version: ${VERSION}`;
  return {
    at: ['version'],
    message: `the file has the version ${quoted(version)}, and this release reads ${VERSION}`,
    hint,
  };
}

function readDocument(file: string, files: Files): YamlFile {
  const mistake = (message: string, hint: unknown, site: Site): Diagnostic =>
    fileFinding('invalid-configuration', { message, hint: String(hint) }, file, site);
  try {
    const content = readYaml(readText(files, file), file, true);
    const { findings } = content;
    if (!findings.length) return content;
    throw new ValidationError(
      findings.map(({ rule, path, hint, origins: [{ site }] }) => {
        const message =
          rule === 'duplicate-yaml-key' ? `${quoted(path.at(-1))} is given twice` : 'the file has a second document';
        return mistake(message, hint, site);
      }),
    );
  } catch (error) {
    throw error instanceof Unreadable ? new ValidationError([mistake(error.message, error.hint, error.span)]) : error;
  }
}

/** A field with nothing after its colon, as when its items are commented out, is an empty one. */
function withoutNulls(document: Json): Json {
  if (typeof document !== 'object' || Array.isArray(document)) return document;
  return mapChildren(asMap(document), (value, field) => {
    if ((field === 'targets' || field === 'ids') && value && typeof value === 'object')
      return mapChildren(value, (target) => target ?? {});
    if (field === 'sources' || field === 'schema') return value ?? (field === 'sources' ? [] : '');
    return value ?? (field === 'external' ? [] : undefined);
  });
}

/** Reads and checks the file. Throws {@link ValidationError} with each mistake at its line. */
export function parseConfig(file: string, files: Files): Config {
  const { value, acknowledgements } = readDocument(file, files);
  const document = withoutNulls(value);
  const { data = {}, error } = FORMAT.safeParse(document);
  const config = new Config(
    file,
    data,
    document,
    acknowledgements.filter(({ rule }) => rule.startsWith('deadline-')),
  );
  const version = versionProblem(document);
  // A later format may well have other fields.
  if (version?.at.length) config.refuse([version]);
  const issues = (error?.issues ?? []).filter(({ path }) => path[0] !== 'version');
  config.refuse([
    ...(version ? [version] : []),
    ...issues.flatMap((issue) => problemsOf(issue, document)),
    ...deadlineProblems(document),
  ]);
  return config;
}
