import { type EarlyOnlyRule, SOURCES } from '../built-in';

/** What comes to light while files are read and merged, before there is a model to check. */
export const readingRules: EarlyOnlyRule[] = [
  {
    id: 'yaml-syntax',
    severity: 'error',
    acknowledgeable: false,
    source: SOURCES.cli,
    summary: 'A file is not YAML that the CLI can load.',
    fix: 'Correct the line.',
  },
  {
    id: 'input-too-large',
    severity: 'error',
    acknowledgeable: false,
    source: SOURCES.library,
    summary: 'A file or variable is past a limit on size, nesting or expansion.',
    fix: 'Split or flatten it.',
  },
  {
    id: 'duplicate-yaml-key',
    severity: 'error',
    source: SOURCES.report('databricks/cli', 1406),
    summary: 'A mapping has a key twice, and the CLI silently keeps only the last.',
    fix: 'Join the two entries, or remove one.',
  },
  {
    id: 'ignored-yaml-document',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'A file has a second document, which the CLI never reads.',
    fix: 'Join the documents, or use two files.',
  },
  {
    id: 'unknown-field',
    severity: 'warning',
    source: SOURCES.schema,
    summary:
      'The schema has no such field, task type or resource type, so a CLI of its version drops it and deploys the rest. It is an error where it is a slip of a field that is needed.',
    fix: 'Correct the name. If your CLI is newer, give the output of `databricks bundle schema` to `--schema`.',
  },
  {
    id: 'wrong-type',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'A value does not fit its field, so the CLI drops it and deploys the rest.',
    fix: 'Write a value of the type that the field takes.',
  },
  {
    id: 'empty-value',
    severity: 'warning',
    source: SOURCES.cli,
    summary:
      'A field has no value, so the CLI drops it. An empty list item is kept, which is an error where it needs fields.',
    fix: 'Write a value, or remove the line.',
  },
  {
    id: 'misread-scalar',
    severity: 'error',
    source: SOURCES.report('Nike-Inc/brickflow', 106),
    summary:
      'Unquoted text such as `1.10` or `007` is read as a number, and other text is sent. `True` as `true` and `0.80` as `0.8` are warnings.',
    fix: 'Put it in quotes.',
  },
  {
    id: 'invalid-include',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'An `include` entry is refused. One that silently misses files is a warning.',
    fix: 'List relative paths or one-level patterns, in the root file, without variables.',
  },
  {
    id: 'merge-conflict',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'A target sets a value that the CLI cannot merge into the inherited one, such as a reference into a list.',
    fix: 'Set it only in the targets.',
  },
  {
    id: 'null-override',
    severity: 'warning',
    source: SOURCES.report('databricks/cli', 5701),
    summary: 'A target sets `null` or `[]` to remove something, and the inherited value stays.',
    fix: 'Set the value only in the targets that need it.',
  },
  {
    id: 'undefined-variable',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'A reference or a target names a variable, or a field of one, that is not declared.',
    fix: 'Declare it, or correct the name.',
  },
];
