import type { JSX } from 'preact';
import { type GraphEdge, type GraphNode, nodeId } from '../../../analysis/graph/graph';
import type { Feed } from '../../../analysis/lineage/impact/impact';
import type { FlowNode } from '../../../analysis/overview/overview';
import { withCommas } from '../../../base/wording';
import { describeFeed, evidenceOf } from '../../impact';
import { Changes } from '../changes-view';
import { usePage } from '../context';
import { Doubts } from '../doubts';
import { NextRun } from '../job/job-facts';
import { jobHref, NodeLink, PageLink } from '../links';
import { List } from '../lists';
import { Badge, Badges, breakable, Place, Section } from '../widgets';
import { nounOf, sentence } from '../words';
import type { Consequences } from './consequences';
import { IfItStops } from './if-it-stops';
import { isRunnable } from './scene';

function FeedLine({ feed }: { feed: Feed }): JSX.Element {
  const { role, name } = feed;
  if (role !== 'input' && role !== 'caller') return <>{sentence(describeFeed(feed))}</>;
  const node: GraphNode = { kind: role === 'caller' ? 'job' : name.endsWith('/') ? 'files' : 'table', label: name };
  return (
    <>
      {role === 'input' && 'It reads '}
      <NodeLink node={node} />
      {role === 'caller' && ' runs it'}
      <span class="quiet">{breakable(evidenceOf(feed))}</span>
    </>
  );
}

function Neighbour({ node, isPaused }: { node: GraphNode; isPaused?: boolean }): JSX.Element {
  const { target } = usePage();
  const job = node.kind === 'job' && !isPaused ? target.job(node.label) : undefined;
  return (
    <>
      <PageLink node={node} /> {isPaused && <Badge sign="paused" />}
      {job && target.nextStart(job.id) !== undefined && (
        <p class="about">
          Next run: <NextRun job={job} />
        </p>
      )}
    </>
  );
}

/** All that is known of a schedule, a model, or a job outside the project, is its arrows. */
function Arrows({ node }: { node: FlowNode }): JSX.Element {
  const { edges } = usePage().target.flow;
  const section = (title: string, own: 'from' | 'to', other: 'from' | 'to'): JSX.Element | null => {
    const some = edges.filter((edge) => nodeId(edge[own]) === nodeId(node));
    return some.length ? (
      <Section title={`${title} (${withCommas(some.length)})`}>
        <List name={title} items={some} step={25}>
          {(edge: GraphEdge) => <Neighbour node={edge[other]} isPaused={edge.paused} />}
        </List>
      </Section>
    ) : null;
  };
  return (
    <>
      {isRunnable(node) && node.marks.includes('external') && (
        <p class="about">
          It is not known to be in the project. If it is, say which under <code>ids</code> in lakeflow-cdk.yml.
        </p>
      )}
      {section('It starts', 'from', 'to')}
      {section('It is run by', 'to', 'from')}
    </>
  );
}

/** What a table has at the top of its own page. */
function Introduction({ node }: { node: FlowNode }): JSX.Element {
  const { overview, target } = usePage();
  const { fedBy } = node;
  const [job, changes] = [node.kind === 'job' ? target.job(node.label) : undefined, target.changesOf(node)];
  return (
    <>
      <p class="about">{sentence(nounOf(node.kind))}</p>
      <h1>{breakable(node.label)}</h1>
      <p class="line">
        {node.marks.length > 0 && <Badges signs={node.marks} />}
        {job && <a href={jobHref(overview, job)}>Open its page</a>}
        <Place at={node.location} />
      </p>
      {changes.length > 0 && (
        <Section title="Changes">
          <Changes changes={changes} />
        </Section>
      )}
      {fedBy && (
        <Section title="What feeds it">
          {!fedBy.length && <p>Nothing is known to feed it.</p>}
          <List name="feeds" items={fedBy} step={6}>
            {(feed) => <FeedLine feed={feed} />}
          </List>
        </Section>
      )}
    </>
  );
}

export function NodePanel({ node, consequences }: { node: FlowNode; consequences: Consequences }): JSX.Element {
  const { subject, doubts, table, marks } = node;
  const { upstream } = consequences;
  return (
    <aside class="card">
      {!table && <Introduction node={node} />}
      {subject || marks.includes('removed') ? (
        <IfItStops node={node} consequences={consequences} />
      ) : (
        <Arrows node={node} />
      )}
      {subject && upstream.length > 0 && (
        <Section title={`Upstream (${withCommas(upstream.length)})`}>
          <List name="upstream" items={upstream} step={6}>
            {(one) => <NodeLink node={one} />}
          </List>
        </Section>
      )}
      {doubts && (
        <Section title="Unknown writes">
          <Doubts doubts={doubts} />
        </Section>
      )}
    </aside>
  );
}
