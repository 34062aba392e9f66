import type { Finding } from '../config/diagnostics';
import { tasksOf, triggersOf } from '../config/jobs';
import { asList, entriesOf, get, type JsonMap, type Path } from '../config/json';
import type { BundleSource, model } from '../config/model';
import { trail } from '../config/origins';
import { clustersOf } from '../config/presets';
import type { Resolution } from '../config/resolve';
import { quoted } from '../schema/suggest';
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

  const having = (check: Check): ((context: object, at: Path) => void) => {
    const selected = (rules as readonly AnyRule[]).filter((rule) => rule[check]);
    return (context, at) => {
      place = at;
      for (current of selected) (current[check] as (context: object) => void)(context);
    };
  };
  const [checkResource, checkJob, checkTask] = [having('checkResource'), having('check'), having('checkTask')];
  const [checkTrigger, checkCluster] = [having('checkTrigger'), having('checkCluster')];

  const partial = source.incomplete === true || usesPython(bundle);
  const shared: TargetContext = { target: bundle.target, bundle, report, reportIn, source, resolution, partial, now };
  having('checkBundle')(shared, []);
  for (const [kind, resources] of Object.entries(bundle.resources)) {
    for (const [key, resource] of entriesOf<JsonMap>(resources))
      checkResource({ ...shared, kind, key, resource }, ['resources', kind, key]);
  }
  for (const [key, job] of Object.entries(bundle.resources.jobs)) {
    const at = ['resources', 'jobs', key];
    const declared = get(resolution.declared.jobs, key) as model.Job;
    const context: JobContext = { ...shared, key, job, declared, tasks: tasksOf(job), triggers: triggersOf(job) };
    checkJob(context, at);
    for (const { task, loop, path } of context.tasks) checkTask({ ...context, task, loop }, [...at, ...path]);
    for (const { cluster, path } of clustersOf(declared)) checkCluster({ ...context, cluster }, [...at, ...path]);
    for (const trigger of context.triggers) {
      checkTrigger(
        { ...context, trigger, entry: trigger.entry, setting: (...path: Path) => [...trigger.settingsPath, ...path] },
        at,
      );
    }
  }
  return findings;
}
