import { asList, entriesOf, get, holdsText, type JsonMap, type Path } from '../base/json';
import { memo } from '../base/memo';
import { quoted } from '../base/wording';
import type { BundleSource } from '../model/bundle';
import type { Finding } from '../model/diagnostics';
import { companionOf, SINGLE_FORMS, tasksOf, triggersOf } from '../model/jobs';
import { trail } from '../model/origins';
import { clustersOf } from '../model/resolve/presets';
import type { Resolution } from '../model/resolve/resolve';
import type * as model from '../schema/generated/model';
import type { BuiltInRule, JobContext, TargetContext } from './built-in';
import type { ReportOptions, Rule } from './rule';

type AnyRule = Rule & Partial<Pick<BuiltInRule, 'checkResource' | 'checkTrigger' | 'checkCluster'>>;
type Check = 'checkBundle' | 'checkResource' | 'check' | 'checkTask' | 'checkTrigger' | 'checkCluster';

/** A path with tasks named by key, since their order differs from the file's and between targets. */
function readable(root: unknown, path: Path): Path {
  let value = root;
  return path.map((key) => {
    value = get(value, key);
    const name = typeof key === 'number' ? get(value, 'task_key') : undefined;
    return typeof name === 'string' && name ? name : key;
  });
}

/** Whether Python code, which is never run here, may add resources or change them. */
export function usesPython(bundle: Pick<model.Root, 'python' | 'experimental'>): boolean {
  return [bundle.python, bundle.experimental?.python].some(
    (python) => asList(python?.resources).length + asList(python?.mutators).length > 0,
  );
}

/** What modes, presets and trigger forms change in a job. No built-in check of a task may read these. */
const TARGET_FIELDS = new Set(['name', 'tags', 'max_concurrent_runs', 'queue', 'run_as', 'triggers', ...SINGLE_FORMS]);

/** The jobs whose tasks had no finding in an earlier target. */
const passedJobs = memo((_source: BundleSource) => new Map<string, model.Job>());

/** Whether the built-in checks of a job's tasks would see just what they saw in `earlier`. */
function hasPassed(earlier: model.Job | undefined, job: model.Job): boolean {
  // What a task refers to may differ between targets although the task does not.
  if (!earlier || earlier.tasks !== job.tasks || holdsText(job.tasks, '${resources.', true)) return false;
  return Object.keys({ ...earlier, ...job }).every(
    (field) => TARGET_FIELDS.has(field) || get(earlier, field) === get(job, field),
  );
}

/** Runs rules on one target. */
export function runRules(
  rules: readonly (Rule | BuiltInRule)[],
  source: BundleSource,
  resolution: Resolution,
  now: Date,
): Finding[] {
  const { bundle } = resolution;
  const findings: Finding[] = [];
  let current: AnyRule;
  let place: Path = [];

  function reportIn(stage: object, message: string, { hint, at = [], severity }: ReportOptions): void {
    const origins = trail(stage, at);
    const variable = 'source' in current ? origins.at(-1)?.placeholder : undefined;
    if (variable !== undefined) {
      // Whatever an empty variable breaks, the cause is the variable, and a deploy may yet give it a value.
      const path = ['variables', variable];
      const empty = `the variable ${quoted(variable)} is empty, and is used where a value is needed`;
      findings.push({
        rule: 'variable-without-value',
        message: empty,
        path,
        origins: trail(bundle, path),
        target: bundle.target.name,
      });
      return;
    }
    findings.push({
      rule: current.id,
      severity,
      message: String(message),
      hint,
      path: readable(stage, at),
      origins,
      target: bundle.target.name,
    });
  }
  const report = (message: string, options: ReportOptions = {}): void =>
    reportIn(bundle, message, { ...options, at: [...place, ...(options.at ?? [])] });

  const having = (check: Check, among = rules): ((context: object, at: Path) => void) => {
    const selected = (among as readonly AnyRule[]).filter((rule) => rule[check]);
    const checks = selected.map((rule) => (rule[check] as (context: object) => void).bind(rule));
    return (context, at) => {
      place = at;
      for (let index = 0; index < checks.length; index++) {
        current = selected[index];
        checks[index](context);
      }
    };
  };
  const [checkResource, checkJob, checkTask] = [having('checkResource'), having('check'), having('checkTask')];
  const [checkTrigger, checkCluster] = [having('checkTrigger'), having('checkCluster')];

  const foreign = rules.filter((rule) => rule.checkTask && !('source' in rule));
  const checkTaskAgain = foreign.length ? having('checkTask', foreign) : undefined;
  const passed = passedJobs(source);

  const partial = source.incomplete === true || usesPython(bundle);
  const shared: TargetContext = { target: bundle.target, bundle, report, reportIn, source, resolution, partial, now };
  // The spreads come last, where V8 copies them several times as fast.
  function checkWholeJob(key: string, job: model.Job, at: Path): void {
    const declared = get(resolution.declared.jobs, key) as model.Job;
    const context: JobContext = {
      key,
      job,
      companionOf: companionOf(job),
      declared,
      tasks: tasksOf(job),
      triggers: triggersOf(job),
      ...shared,
    };
    checkJob(context, at);
    const before = findings.length;
    const check = hasPassed(passed.get(key), job) ? checkTaskAgain : checkTask;
    for (const { task, loop, path } of check ? context.tasks : [])
      check?.({ task, loop, ...context }, [...at, ...path]);
    if (findings.length === before) passed.set(key, job);
    for (const { cluster, path } of clustersOf(declared)) checkCluster({ cluster, ...context }, [...at, ...path]);
    for (const trigger of context.triggers) {
      const setting = (...path: Path): Path => [...trigger.settingsPath, ...path];
      checkTrigger({ trigger, entry: trigger.entry, setting, ...context }, at);
    }
  }
  // All that reads a resource runs together: in a large fleet, fetching it from memory costs more than checking it.
  for (const [kind, resources] of Object.entries(bundle.resources)) {
    for (const [key, resource] of entriesOf<JsonMap>(resources)) {
      const at = ['resources', kind, key];
      checkResource({ kind, key, resource, ...shared }, at);
      if (kind === 'jobs') checkWholeJob(key, resource, at);
    }
  }
  having('checkBundle')(shared, []);
  return findings;
}
