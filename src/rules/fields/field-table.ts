import { asList, get, groupBy, isContainer, type Json, type JsonMap, type Path } from '../../base/json';
import type { Severity } from '../../model/diagnostics';
import { pureReference } from '../../model/references';
import type { BuiltInRule, Reporter, TargetContext } from '../built-in';
import { onEveryCluster } from '../compute/compute-of';

/** A row of a table of things that Databricks asks of one field. */
export interface FieldRow {
  /**
   * The places that it is about, with spaces between them. Each starts with `task`, `cluster` or a type of resource, and
   * `*` stands for each item of a list: `pipelines.libraries.*.glob.include`.
   */
  readonly at: string;
  /** Unset for the rule's own. */
  readonly severity?: Severity;
}

/** A value that a row is about. `report` starts at the value, and has the row's severity. */
export interface FieldAtHand {
  readonly value: Json;
  /** The last name on the way to it. */
  readonly name: string;
  readonly context: TargetContext;
  readonly report: Reporter;
}

/** The checks that a rule needs in order to go through a table. */
type TableChecks = Required<Pick<BuiltInRule, 'needs' | 'checkResource' | 'checkTask' | 'checkCluster'>>;

/** Whether a field has a value that is known before the deploy, and is not empty, `false` or 0. */
export function isSet(value: Json | undefined): boolean {
  return isContainer(value) ? Object.keys(value).length > 0 : !!value && !pureReference(value);
}

/** Stands for the first step of a row that is about its whole task, cluster or resource. */
const WHOLE = '.';
const NONE: readonly never[] = [];

/** Calls `visit` with each value that some steps lead to. */
function eachValue(
  value: Json | undefined,
  steps: readonly string[],
  at: Path,
  visit: (value: Json, at: Path) => void,
): void {
  if (value === undefined || value === null) return;
  const step = steps[at.length];
  if (step === undefined) visit(value, at);
  else if (step !== '*') eachValue(get(value, step), steps, [...at, step], visit);
  else asList(value as Json[]).forEach((item, index) => void eachValue(item, steps, [...at, index], visit));
}

/** Runs `check` on each value that a row is about. */
export function tableChecks<Row extends FieldRow>(
  rows: readonly Row[],
  check: (row: Row, field: FieldAtHand) => void,
): TableChecks {
  const places = rows.flatMap((row) =>
    row.at.split(/\s+/).map((place) => {
      const [owner, ...steps] = place.split('.');
      return { row, owner, steps, name: steps.findLast((step) => step !== '*') ?? owner };
    }),
  );
  // A task has a few fields and a table many rows, so it is the fields that are gone through.
  const byOwner = new Map(
    Array.from(
      groupBy(places, ({ owner }) => owner),
      ([owner, own]) => [owner, groupBy(own, ({ steps }) => steps[0] ?? WHOLE)],
    ),
  );
  function checkPlace({ row, steps, name }: (typeof places)[0], holder: JsonMap, context: TargetContext): void {
    if (steps.length > 1 && steps[1] !== '*' && get(holder[steps[0]], steps[1]) === undefined) return;
    eachValue(holder, steps, NONE, (value, at) => {
      const report: Reporter = (message, options) =>
        context.report(message, { severity: row.severity, ...options, at: [...at, ...(options?.at ?? [])] });
      check(row, { value, name, context, report });
    });
  }
  function visit(owner: string, holder: object, context: TargetContext): void {
    const byField = byOwner.get(owner);
    if (!byField) return;
    for (const place of byField.get(WHOLE) ?? NONE) checkPlace(place, holder as JsonMap, context);
    for (const field in holder)
      for (const place of byField.get(field) ?? NONE) checkPlace(place, holder as JsonMap, context);
  }
  const onClusters = onEveryCluster((cluster, context) => visit('cluster', cluster, context));
  const needsOf = ({ owner, steps: [first] }: (typeof places)[0]): readonly string[] => {
    if (owner === 'cluster') return onClusters.needs;
    return owner === 'task' || owner === 'jobs' ? [first ?? 'jobs'] : [owner];
  };
  return {
    needs: places.flatMap(needsOf),
    checkCluster: onClusters.checkCluster,
    checkTask: (context) => visit('task', context.task, context),
    checkResource(context) {
      visit(context.kind, context.resource, context);
      onClusters.checkResource(context);
    },
  };
}
