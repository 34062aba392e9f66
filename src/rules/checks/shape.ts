import {
  asList,
  asMap,
  entriesOf,
  formatPath,
  get,
  getIn,
  groupBy,
  isMap,
  type Json,
  type Path,
} from '../../base/json';
import { memo, memoLatest } from '../../base/memo';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { isVersionRange } from '../../model/cli-versions';
import { tasksOf } from '../../model/jobs';
import { describeOrigin, originAt, originOf, originsOnPath } from '../../model/origins';
import { isKnownText, pureReference, referableKey } from '../../model/references';
import { objectType, ROOT, resourceType } from '../../schema/types';
import { type ShapeIssue, shapeIssues } from '../../schema/validators';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext } from '../built-in';

type Report = TargetContext['report'];

const LIBRARY_KINDS = [...objectType('Library').fields.keys()];

/** Settings whose values the schema leaves open, and the CLI does not. */
const SETTINGS: readonly (readonly [Path, readonly string[]])[] = [
  [
    ['bundle', 'mode'],
    ['development', 'production'],
  ],
  [
    ['presets', 'trigger_pause_status'],
    ['PAUSED', 'UNPAUSED'],
  ],
];

const taskIssues = memo((tasks: Json[]): ShapeIssue[] => shapeIssues(resourceType('jobs'), { tasks }));

/** Both rules read the one result of the validators. Targets mostly share a job's tasks, so those are validated once. */
const issuesOf = memoLatest(({ kind, resource }: ResourceContext): ShapeIssue[] => {
  // An alert in a file takes its required fields from there.
  if (kind === 'alerts' && resource.file_path) return [];
  if (kind !== 'jobs' || !Array.isArray(resource.tasks)) return shapeIssues(resourceType(kind), resource);
  return [...shapeIssues(resourceType(kind), { ...resource, tasks: undefined }), ...taskIssues(resource.tasks)];
});

const settingIssues = ({ resources: _, ...settings }: ResolvedBundle): ShapeIssue[] => shapeIssues(ROOT, settings);

function reportMissing(report: Report, holder: object, { path, expected }: ShapeIssue): void {
  if (expected) return;
  const name = path[0] === 'bundle' ? formatPath(path) : path.at(-1);
  report((spell) => `${spell(String(name))} is required, but is ${getIn(holder, path) === '' ? 'empty' : 'not set'}`, {
    at: path,
  });
}

function checkEnum(report: Report, holder: object, at: Path, values: readonly string[], type?: string): void {
  const value = getIn(holder, at);
  if (!isKnownText(value) || values.includes(value) || originsOnPath(holder, at).at(-1)?.layer === 'preset') return;
  // The API takes these two in other spellings, so only the CLI's own check objects.
  const loose = (text: string): string => text.toLowerCase().replaceAll(' ', '_');
  const tolerated =
    (type === 'GitProvider' || type === 'Privilege') && values.some((one) => loose(one) === loose(value));
  const hint = didYouMean(value, values, `write ${listed(values, 'or')}`);
  report(
    (spell) =>
      `${spell(String(at.findLast((key) => typeof key === 'string')))} ${tolerated ? 'fails the strict check of the CLI as' : 'cannot be'} ${quoted(value)}`,
    {
      at,
      hint,
      severity: tolerated ? 'warning' : undefined,
    },
  );
}

/** Reports where more than one of `fields` is set. */
function atMostOne(report: Report, holder: unknown, fields: readonly string[], at: Path): void {
  if (!isMap(holder)) return;
  const set = fields.filter((field) => Object.keys(holder[field] ?? {}).length > 0 && !pureReference(holder[field]));
  if (set.length > 1)
    report((spell) => `${listed(set.map(spell))} cannot be set together`, {
      at: [...at, set[set.length - 1]],
    });
}

const keysInUse = memo((bundle: ResolvedBundle) => {
  const sections = [...Object.entries(bundle.resources), ['scripts', bundle.scripts] as const];
  return groupBy(
    sections.flatMap(([kind, entries]) => Object.keys(asMap(entries)).map((key) => ({ kind, key, entries }))),
    ({ key }) => key,
  );
});

function checkKey({ key, kind, report }: ResourceContext): void {
  if (!/[.[\]]|\$\{|^$/.test(key)) return;
  const problem = key.includes('${') ? 'holds a reference, which the CLI refuses' : "breaks the CLI's dotted paths";
  report(`the key ${quoted(key)} ${problem}`, { hint: `use ${quoted(referableKey(key, kind.replace(/s$/, '')))}` });
}

/** Rules about the shape that the schema gives, and about keys. */
export const shapeRules: BuiltInRule[] = [
  {
    id: 'missing-field',
    severity: 'error',
    source: SOURCES.schema,
    summary: 'A required field is missing or empty. The CLI only warns, and the deploy then fails.',
    fix: 'Set it.',
    checkBundle({ bundle, report, source }) {
      for (const issue of settingIssues(bundle))
        if (!(source.incomplete && issue.path[0] === 'bundle')) reportMissing(report, bundle, issue);
    },
    checkResource(context) {
      for (const issue of issuesOf(context)) reportMissing(context.report, context.resource, issue);
    },
  },
  {
    id: 'invalid-value',
    severity: 'error',
    source: SOURCES.schema,
    summary: 'A value is not one of those that its field allows.',
    fix: 'Write one of them, in its exact letter case.',
    checkResource(context) {
      for (const { path, expected } of issuesOf(context))
        if (expected?.values) checkEnum(context.report, context.resource, path, expected.values, expected.name);
    },
    checkBundle({ bundle, resolution, report }) {
      for (const { path, expected } of settingIssues(bundle))
        if (expected?.values) checkEnum(report, bundle, path, expected.values, expected.name);
      for (const [path, values] of SETTINGS) if (getIn(bundle, path)) checkEnum(report, bundle, path, values);
      for (const [name] of entriesOf(bundle.variables))
        checkEnum(report, bundle, ['variables', name, 'type'], ['complex']);
      const constraint = getIn(resolution.written, ['bundle', 'databricks_cli_version']);
      if (typeof constraint === 'string' && constraint && !isVersionRange(constraint)) {
        const hint = "write it as in '>= 1.15.0' or '>= 1.15.0, < 2.0.0'";
        report(`the CLI cannot read the version range ${quoted(constraint)}`, {
          at: ['bundle', 'databricks_cli_version'],
          hint,
        });
      }
    },
  },
  {
    id: 'conflicting-fields',
    severity: 'error',
    source: SOURCES.schema,
    summary: 'Fields that exclude each other are set together. A target that adds one does not remove the other.',
    fix: 'Keep one of them.',
    checkBundle({ bundle, report }) {
      for (const [name, variable] of entriesOf(bundle.variables)) {
        atMostOne(report, variable?.lookup, Object.keys(asMap(variable?.lookup)), ['variables', name, 'lookup']);
      }
    },
    check({ job, report }) {
      atMostOne(report, job.git_source, ['git_branch', 'git_tag', 'git_commit'], ['git_source']);
      asList(job.environments).forEach(
        ({ spec }, index) =>
          void atMostOne(report, spec, ['environment_version', 'base_environment'], ['environments', index, 'spec']),
      );
    },
    checkTask({ task, report }) {
      atMostOne(report, task.python_wheel_task, ['parameters', 'named_parameters'], ['python_wheel_task']);
      asList(task.libraries).forEach(
        (library, index) => void atMostOne(report, library, LIBRARY_KINDS, ['libraries', index]),
      );
      atMostOne(report, task.sql_task, ['alert', 'dashboard', 'file', 'query'], ['sql_task']);
    },
  },
  {
    id: 'duplicate-key',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      'Two resources, tasks, job clusters, environments or parameters have one key. The CLI fuses most such pairs in silence.',
    fix: 'Give each its own key.',
    checkBundle({ bundle, report }) {
      for (const [key, [first, ...others]] of keysInUse(bundle)) {
        for (const { kind } of others) {
          const message = `the key ${quoted(key)} is also used by ${describeOrigin(originAt(first.entries, key))}, and all types share one set of keys`;
          report(message, { at: kind === 'scripts' ? [kind, key] : ['resources', kind, key] });
        }
      }
    },
    check({ job, tasks, report }) {
      asList(job.environments).forEach(({ environment_key: key }, index, all) => {
        const first = all.findIndex((other) => other.environment_key === key);
        if (key && first < index) {
          const hint =
            'a target adds to `environments` and does not merge them, so define this one only in the targets';
          report(`the environment ${quoted(key)} is also defined at ${describeOrigin(originOf(all[first]))}`, {
            at: ['environments', index],
            hint,
          });
        }
      });
      for (const { task, loop, path } of tasks) {
        const twin =
          loop && task.task_key
            ? tasksOf(job).find((other) => other.task !== task && other.task.task_key === task.task_key)
            : undefined;
        if (twin && (!twin.loop || String(twin.path) < String(path))) {
          report(
            (spell) =>
              `the ${spell('task_key')} ${quoted(task.task_key)} is also used at ${describeOrigin(originOf(twin.task))}`,
            {
              at: path,
              severity: 'warning',
            },
          );
        }
      }
    },
  },
  {
    id: 'invalid-resource-key',
    severity: 'error',
    source: SOURCES.cli,
    summary: "A resource's key holds a dot, a bracket or a reference.",
    fix: 'Use letters, digits, `_` and `-`.',
    checkResource: checkKey,
  },
  {
    id: 'empty-resource',
    severity: 'error',
    source: SOURCES.cli,
    summary: 'A resource has a key and nothing below it.',
    fix: 'Define it or remove it, and check the indentation of the next lines.',
    checkBundle({ resolution, reportIn }) {
      for (const [kind, entries] of Object.entries(asMap(resolution.written.resources))) {
        for (const key of Object.keys(asMap(entries)))
          if (get(entries, key) === null)
            reportIn(resolution.written, `${quoted(key)} is not defined`, { at: ['resources', kind, key] });
      }
    },
  },
];
