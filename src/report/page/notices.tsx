// What the reader has to know in every view.
import type { JSX } from 'preact';
import { nodeId } from '../../analysis/graph/graph';
import type { PlacedChange, TargetOverview } from '../../analysis/overview/overview';
import { counted, listed } from '../../base/wording';
import { usePage } from './context';
import { Few } from './lists';
import { hrefTo } from './route';

/** Text that is the same for a change in each target. Its message may name the target. */
const gistOf = ({ kind, nodes, message }: PlacedChange, target: string): string =>
  `${kind} ${nodes.map(nodeId).join() || message.replaceAll(`/${target}`, '')}`;

/** The errors and the dangers that only another target has. */
function alarmsIn(other: TargetOverview, open: TargetOverview): JSX.Element[] {
  const [findings, changes] = [
    new Set(open.findings),
    new Set(open.changes.map((change) => gistOf(change, open.name))),
  ];
  const errors = other.findings.filter((one) => one.severity === 'error' && !findings.has(one));
  const dangers = other.changes.filter((change) => change.danger && !changes.has(gistOf(change, other.name)));
  const alarms = [
    { count: errors.length, noun: 'error', route: { view: 'findings', severity: 'error' } },
    { count: dangers.length, noun: 'dangerous change', route: { view: 'changes' } },
  ];
  return alarms
    .filter(({ count }) => count)
    .map(({ count, noun, route }) => (
      <a key={noun} href={hrefTo({ ...route, target: other.name })}>
        {counted(count, noun)} in {other.name}
      </a>
    ));
}

export function Notices(): JSX.Element {
  const { overview, target, route, zone } = usePage();
  const { withheld, hasGaps, starts } = target;
  const alarms = overview.targets.flatMap((other) => (other.name === target.name ? [] : alarmsIn(other, target)));
  return (
    <>
      {alarms.length > 0 && (
        <p class="notice bad">
          Other targets have what {target.name} does not:{' '}
          <Few name="other targets" items={alarms} step={6}>
            {(link) => link}
          </Few>
          .
        </p>
      )}
      {route.zone !== zone && (
        <p class="notice">
          The time zone “{route.zone}” is not known here, so times are shown in {zone}.
        </p>
      )}
      {starts.unusableZones.length > 0 && (
        <p class="notice">
          This browser does not know the time zone {listed(starts.unusableZones, 'or')}, so the starts of schedules in
          it are missing.
        </p>
      )}
      {withheld.length > 0 && (
        <p class="notice">
          This report has no value for <Few name="withheld" items={withheld} step={12} />, since one that comes from
          outside the files, or goes into an environment variable, may be secret. Times, links and changes that rest on
          it are missing.
        </p>
      )}
      {hasGaps && (
        <p class="notice">
          Some bundle cannot be loaded whole, or defines resources in Python, so jobs and links may be missing.
        </p>
      )}
    </>
  );
}
