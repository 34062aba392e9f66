import type { JSX } from 'preact';
import type { Alarm } from '../../../analysis/lineage/impact/stoppage';
import type { FlowNode } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import { counted, withCommas } from '../../../base/wording';
import { describeCheck } from '../../impact';
import { usePage } from '../context';
import { JobLink, NodeLink } from '../links';
import { List } from '../lists';
import { breakable, Section } from '../widgets';
import { SIGNS, type Sign } from '../words';
import type { Consequences, Sufferer } from './consequences';

const HEADINGS = new Map<Sign, string>([
  ['starved', 'Wait in vain already'],
  ['never-starts', 'Never start again'],
  ['stale', 'Keep running green on stale data'],
  ['fails-check', 'Keep starting, and fail their own check'],
  ['paused', 'Would wait too, but are paused'],
]);

/** The title for what has stopped already. */
const TITLES = new Map<Sign, string>([
  ['paused', 'While it is paused'],
  ['cannot-run', 'While it cannot run'],
  ['ended', 'Since its schedule has ended'],
  ['starved', 'While it waits in vain'],
  ['removed', 'Without it'],
]);

function SuffererLine({ sufferer: { job, sign, cause } }: { sufferer: Sufferer }): JSX.Element {
  return (
    <>
      <NodeLink node={job} />{' '}
      <span class="quiet">
        {sign === 'stale' || sign === 'fails-check' ? 'uses' : 'waits for'} {breakable(cause.label)}
      </span>
    </>
  );
}

function AlarmLine({ alarm: { unit, task, data, isCertain, notified } }: { alarm: Alarm }): JSX.Element {
  const { names } = usePage().target.flow;
  return (
    <>
      <JobLink id={names.units[unit].label} />{' '}
      {describeCheck({ task, table: names.data[data].label, certain: isCertain, notified })}
    </>
  );
}

export function IfItStops({ node, consequences }: { node: FlowNode; consequences: Consequences }): JSX.Element {
  const { target } = usePage();
  const { victims, sufferers, alarms } = consequences;
  const unknown = target.flow.nodes.flatMap(({ doubts = [] }) => doubts).length;
  const open = target.tables.filter(({ label }) => label.includes('${var.')).length;
  const bySign = groupBy(sufferers, ({ sign }) => sign);
  return (
    <Section title={node.marks.map((mark) => TITLES.get(mark)).find(Boolean) ?? 'If it stops'}>
      {!sufferers.length && <p>No job is known to be affected.</p>}
      {[...HEADINGS].flatMap(([sign, heading]) => {
        const some = bySign.get(sign);
        return some ? (
          <div key={sign} class={sign}>
            <h3 class={SIGNS[sign][1]}>
              {heading} ({withCommas(some.length)})
            </h3>
            <List name={heading} items={some}>
              {(sufferer) => <SuffererLine sufferer={sufferer} />}
            </List>
          </div>
        ) : (
          []
        );
      })}
      {alarms.length > 0 && <h3>A FreshnessCheck would notice</h3>}
      <List name="checks" items={alarms}>
        {(alarm) => <AlarmLine alarm={alarm} />}
      </List>
      {victims.length > 0 && !alarms.length && <p>No FreshnessCheck would notice, so nobody is told.</p>}
      {unknown > 0 && <p class="about">The writes of {counted(unknown, 'task')} are unknown, so there may be more.</p>}
      {open > 0 && (
        <p class="about">
          A variable without a value is in {counted(open, 'name')} of tables or folders, so there may be more.
        </p>
      )}
    </Section>
  );
}
