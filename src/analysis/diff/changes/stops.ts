import { describeUnit, type Unit } from '../../project/project-target';
import type { DiffOptions } from '../diff';
import { toLines } from '../lines';
import { addressOf } from '../sides';
import { followersOf, originsOf, type Revisions } from '../stopped-jobs';
import type { LinkChange } from './links';

const byId = ({ section, id }: Unit) => ({ section, key: id });

/**
 * The `stopped` dangers that the chosen bundles cause, but for those of jobs whose `lookup-broken` says more.
 *
 * What only stops with another job is accepted with that job's danger, so that one decision needs one allowance.
 */
export function stopChanges(
  revisions: Revisions,
  misnamed: ReadonlySet<Unit>,
  { all, allowances }: DiffOptions,
): LinkChange[] {
  const { project } = revisions.before.lineage;
  const isChosen = ({ member }: Unit): boolean => project.isChosen(member);
  const origins = originsOf(revisions).filter(
    ({ unit, blamed }) => blamed.some(isChosen) && (blamed.includes(unit) || !misnamed.has(unit)),
  );
  const accepted = new Set(origins.filter(({ kind, unit }) => allowances.accepts(kind, [unit])));
  // What stops with several is open for as long as one of them is.
  const followers = followersOf(revisions, [...origins.filter((one) => !accepted.has(one)), ...accepted]);
  const own = origins.filter(({ kind }) => kind === 'stopped').map((origin) => [origin.unit, origin] as const);
  const stops = [...own, ...followers];
  allowances.requireDistinct([...project.units.filter(isChosen), ...stops.map(([unit]) => unit)], 'stopped');
  const effects = stops.map(([unit, origin]) => ({
    ...byId(unit),
    kind: 'stopped' as const,
    topic: unit === origin.unit ? 'origin' : 'follower',
    text: `stops running, since ${unit === origin.unit ? 'it' : describeUnit(origin.unit)} ${origin.reason}`,
    allowed: allowances.accepts('stopped', [unit]) || accepted.has(origin),
  }));
  const units = new Map(stops.map(([unit]) => [addressOf(byId(unit)), unit]));
  return toLines(effects, all).map(({ allowed, message, resources }) => ({
    kind: 'stopped',
    units: resources.flatMap((address) => units.get(address) ?? []),
    allowed,
    message,
  }));
}
