import { type Difference, describeDifference, differences } from '../../analysis/diff/differences';
import { asMap, isContainer, type Json, type JsonMap } from '../../base/json';
import type { ResolvedBundle } from '../../model/bundle';
import { triggersOf } from '../../model/jobs';
import { mapResources, without } from '../../model/origins';
import { withoutAssumed } from '../../model/resolve/api-defaults';

/** How a target of an imported app differs from the same target of its YAML, each as a sentence. */
export interface TargetVerdict {
  /** The values that the library always writes, where the YAML left them to Databricks or to a mode. */
  readonly alwaysWritten: readonly string[];
  readonly other: readonly string[];
}

/** Whether the YAML left a place unset that the library fills in on purpose. `several` holds the jobs with several triggers. */
function isAlwaysWritten({ path, before, after }: Difference, several: ReadonlySet<string>): boolean {
  const [section, , key, field] = path;
  if (section === 'bundle') return path[1] === 'databricks_cli_version' && before === undefined;
  if (section !== 'resources' || path[1] !== 'jobs') return false;
  if (field === 'max_concurrent_runs') return several.has(key) && before === 4 && after === 1;
  if (before !== undefined || (field !== 'trigger' && field !== 'triggers')) return false;
  return (
    (path.at(-1) === 'pause_status' && after === 'UNPAUSED') || (path.at(-1) === 'condition' && after === 'ALL_UPDATED')
  );
}

/** A model with lists of triggers as mappings, so that their entries are compared one by one, and with only what deploys. */
function comparable(bundle: ResolvedBundle): JsonMap {
  const resources = mapResources(asMap(bundle.resources), (written, kind) => {
    const resource = withoutAssumed(kind, written);
    const { triggers } = resource;
    const hasArray = kind === 'jobs' && Array.isArray(triggers) && triggers.length > 0;
    return hasArray ? { ...resource, triggers: Object.fromEntries(triggers.entries()) } : resource;
  });
  // A value shows, with the type of its field, wherever it is used.
  const variables = Object.entries(bundle.variables ?? {}).map(([name, variable]) => [
    name,
    typeof variable?.default === 'object' ? without(variable, ['default', 'type']) : (variable ?? {}),
  ]);
  const whole = {
    ...without(bundle, ['target', 'include']),
    variables: Object.fromEntries(variables),
    resources,
  };
  return whole as unknown as JsonMap;
}

const isEmpty = (value: Json | undefined): boolean =>
  isContainer(value) ? !Object.keys(value).length : value === undefined || value === null;

/** An empty section outside a resource says nothing. */
const matters = ({ path, before, after }: Difference): boolean =>
  (path[0] === 'resources' && path.length > 2) || !isEmpty(before) || !isEmpty(after);

const inWords = (difference: Difference): string => `the app ${describeDifference(difference)}`;

/** Compares every target of two sources, by name. */
export function compareTargets(
  before: readonly ResolvedBundle[],
  after: readonly ResolvedBundle[],
): Map<string, TargetVerdict> {
  const jobs = before.flatMap(({ resources }) => Object.entries(resources.jobs));
  const several = new Set(jobs.flatMap(([key, job]) => (triggersOf(job).length > 1 ? key : [])));
  const verdictOn = (was: ResolvedBundle): TargetVerdict => {
    const now = after.find(({ target }) => target.name === was.target.name);
    const all = differences(comparable(was), now && comparable(now)).filter(matters);
    return {
      alwaysWritten: all.filter((one) => isAlwaysWritten(one, several)).map(inWords),
      other: all.filter((one) => !isAlwaysWritten(one, several)).map(inWords),
    };
  };
  return new Map(before.map((was) => [was.target.name, verdictOn(was)]));
}
