import { entriesOf, get, type JsonMap, type Path } from '../../base/json';
import type { BundleSource } from '../../model/bundle';
import { companionOf } from '../../model/companions';
import type { Finding, Wording } from '../../model/findings';
import { tasksOf, triggersOf, usesPython } from '../../model/jobs';
import { clustersOf } from '../../model/resolve/clusters';
import type { Resolution } from '../../model/resolve/resolve';
import type * as model from '../../schema/generated/model';
import type { BuiltInRule, FindingOptions, JobContext, TargetContext } from '../built-in';
import { blamingEmptyVariable } from './consequences';
import { placeOf } from './finding-at';

type Check = 'checkBundle' | 'checkResource' | 'checkJob' | 'checkTask' | 'checkTrigger' | 'checkCluster';
type ContextOf<C extends Check> = Parameters<NonNullable<BuiltInRule[C]>>[0];

/** Runs our own rules on one target. */
export function runRules(
  rules: readonly BuiltInRule[],
  source: BundleSource,
  resolution: Resolution,
  { now, project }: Pick<TargetContext, 'now' | 'project'>,
): Finding<string>[] {
  const { bundle } = resolution;
  const findings: Finding<string>[] = [];
  let current: BuiltInRule;
  let place: Path = [];

  function reportIn(stage: object, message: Wording, { at = [], ...options }: FindingOptions): void {
    const finding = { rule: current.id, message, ...options, ...placeOf(stage, at), target: bundle.target.name };
    findings.push(blamingEmptyVariable(finding, resolution));
  }
  const report = (message: Wording, options: FindingOptions = {}): void =>
    reportIn(bundle, message, { ...options, at: [...place, ...(options.at ?? [])] });

  const runnerOf = <C extends Check>(check: C): ((context: ContextOf<C>, at: Path) => void) => {
    const selected = rules.filter((rule) => rule[check]);
    const checks = selected.map((rule) => rule[check] as (context: ContextOf<C>) => void);
    return (context, at) => {
      place = at;
      for (let index = 0; index < checks.length; index++) {
        current = selected[index];
        checks[index](context);
      }
    };
  };
  const [checkResource, checkJob, checkTask] = [runnerOf('checkResource'), runnerOf('checkJob'), runnerOf('checkTask')];
  const [checkTrigger, checkCluster] = [runnerOf('checkTrigger'), runnerOf('checkCluster')];

  const partial = source.incomplete === true || usesPython(bundle);
  const shared: TargetContext = {
    target: bundle.target,
    bundle,
    report,
    reportIn,
    source,
    resolution,
    partial,
    now,
    project,
  };
  // The spreads come last, where V8 copies them several times as fast.
  function checkWholeJob(key: string, job: model.Job, at: Path): void {
    const declared = get(resolution.declared.jobs, key) as model.Job;
    const context: JobContext = {
      key,
      job,
      companionOf: companionOf(job, key, source.notes),
      declared,
      tasks: tasksOf(job),
      triggers: triggersOf(job),
      ...shared,
    };
    checkJob(context, at);
    for (const { task, loop, path } of context.tasks) checkTask({ task, loop, ...context }, [...at, ...path]);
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
  runnerOf('checkBundle')(shared, []);
  return findings;
}
