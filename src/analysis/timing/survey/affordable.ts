// A rule plays the few circuits that it asks about. A survey asks about all, and so needs a limit of its own.
import { asList, groupBy } from '../../../base/json';
import { memo } from '../../../base/memo';
import { firesPerDay } from '../../../cron/fire-times';
import { Activity } from '../../lineage/works';
import type { Unit } from '../../project/project-target';
import type { Circuit } from '../circuit';
import type { RunHistory } from '../history';
import { type Timing, USUAL } from '../timing';

/** About how many runs of tasks a day are followed in one target. */
const MOST_A_DAY = 25_000;
/** What is taken for a trigger that keeps its own rhythm. */
const HOURLY = 24;

function runsPerDay(circuit: Circuit, units: readonly Unit[]): number {
  const fires = [...circuit.triggers].map(([{ named }, { cron }]) =>
    cron ? firesPerDay(cron.fields) : named ? 0 : HOURLY,
  );
  const tasks = units.map((unit) => (unit.section === 'jobs' ? asList(unit.resource.tasks).length : 0));
  return fires.reduce((a, b) => Math.max(a, b), 0) * tasks.reduce((a, b) => a + b, 0);
}

/** The circuits that write or wait for something, those with the fewest runs first, as far as the limit goes. */
const affordableIn = memo((timing: Timing): ReadonlySet<Circuit | undefined> => {
  const works = [...timing.supplies.writes.map(({ task }) => task), ...timing.lineage.waiting].map(({ work }) => work);
  const units = new Set(works.flatMap(({ activity, unit }) => (activity === Activity.live ? unit : [])));
  const costs = [...groupBy(units, (unit) => timing.circuitOf(unit))]
    .map(([circuit, own]) => ({ circuit, cost: circuit ? runsPerDay(circuit, own) : 0 }))
    .sort((a, b) => a.cost - b.cost);
  const circuits = new Set<Circuit | undefined>();
  let left = MOST_A_DAY;
  for (const { circuit, cost } of costs) {
    left -= cost;
    if (left >= 0) circuits.add(circuit);
  }
  return circuits;
});

/** How the runs of a circuit usually go. Unset if they are too many to follow. */
export function affordableHistory(timing: Timing, circuit: Circuit): RunHistory | undefined {
  return affordableIn(timing).has(circuit) ? circuit.history(USUAL) : undefined;
}
