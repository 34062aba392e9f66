import type { JSX } from 'preact';
import { nodeId } from '../../../analysis/graph/graph';
import type { JobOverview } from '../../../analysis/overview/overview';
import { asList, get, groupByEach, isMap, type Json } from '../../../base/json';
import { ChangesOf } from '../changes-view';
import { usePage } from '../context';
import { Doubts } from '../doubts';
import { Findings } from '../findings-view';
import { jobAddress, NodeLink, nodeHref } from '../links';
import { Few, List } from '../lists';
import { hrefTo, hrefWith } from '../route';
import { type JobUse, usesOfJob } from '../table/uses';
import { jobNode } from '../target';
import { Badge, breakable, Empty, Fact, Place, Section } from '../widgets';
import { byName, sentence } from '../words';
import { Differences } from './differences';
import { NextRun, Notified, Triggers } from './job-facts';
import { rowsOf, type SettingRow, Settings } from './settings';
import { Tasks } from './tasks';

function DataList({ job, verb }: { job: JobOverview; verb: JobUse['verb'] }): JSX.Element {
  const uses = usesOfJob(usePage().target, job.id).filter((use) => use.verb === verb);
  if (!uses.length) return <span class="quiet">Nothing that is known</span>;
  return (
    <List name={verb} items={uses.sort((a, b) => byName(a.node.label, b.node.label))} step={6}>
      {({ node, pipeline }) => (
        <>
          <NodeLink node={node} /> {pipeline && <span class="about">through the pipeline {pipeline.label}</span>}
        </>
      )}
    </List>
  );
}

function Facts({ job }: { job: JobOverview }): JSX.Element {
  const doubts = usePage().target.node(nodeId(jobNode(job.id)))?.doubts;
  return (
    <dl class="facts card">
      <Fact name="Runs">
        <Triggers job={job} step={12} />
      </Fact>
      <Fact name="Next run">
        <NextRun job={job} />
      </Fact>
      <Fact name="Told of a failure">
        <Notified job={job} />
      </Fact>
      <Fact name="Reads">
        <DataList job={job} verb="reads" />
      </Fact>
      <Fact name="Writes">
        <DataList job={job} verb="writes" />
      </Fact>
      <Fact name="Defined at">{job.location ? <Place at={job.location} /> : 'A line that is not known'}</Fact>
      {doubts && (
        <Fact name="Unknown writes">
          <Doubts doubts={doubts} />
        </Fact>
      )}
    </dl>
  );
}

function Compute({ job: { tasks, settings } }: { job: JobOverview }): JSX.Element {
  const uses = groupByEach(tasks, ({ compute }) => (compute ? [compute] : []));
  const specsIn = (list: string, noun: string, key: string, spec: string) =>
    asList(settings[list] as Json[]).map((one) => [`${noun} ${get(one, key)}`, get(one, spec)] as const);
  const specs = [
    ...specsIn('job_clusters', 'Job cluster', 'job_cluster_key', 'new_cluster'),
    ...specsIn('environments', 'Environment', 'environment_key', 'spec'),
  ];
  return (
    <div class="card">
      {!uses.size && <p class="quiet">No task is known to need compute from this job.</p>}
      <List name="compute" items={[...uses].map(([compute, own]) => ({ compute, keys: own.map(({ key }) => key) }))}>
        {({ compute, keys }) => (
          <>
            {sentence(compute)}{' '}
            <span class="quiet">
              for <Few name={compute} items={keys} step={4} />
            </span>
          </>
        )}
      </List>
      {specs.map(([name, spec]) => (
        <div key={name}>
          <h3>{name}</h3>
          <Settings name={name} rows={rowsOf(spec)} />
        </div>
      ))}
    </div>
  );
}

function Parameters({ job: { settings } }: { job: JobOverview }): JSX.Element {
  // The list, or an item of it, may still be a reference.
  const rows = [settings.parameters ?? []]
    .flat()
    .map((one): SettingRow => (isMap(one) ? [String(one.name), one.default] : ['Not known yet', one]));
  return (
    <div class="card">
      {rows.length ? (
        <Settings name="parameters" rows={rows} />
      ) : (
        <p class="quiet">The job has none. Those of a task are beside the graph.</p>
      )}
    </div>
  );
}

function Missing(): JSX.Element {
  const { overview, target, route } = usePage();
  const other = overview.targets.find(({ jobs }) => jobs.some((job) => jobAddress(overview, job) === route.job));
  return (
    <Empty>
      There is no job {route.job} in {target.name}.{' '}
      {other ? (
        <a href={hrefWith({ target: other.name })}>See it in {other.name}.</a>
      ) : (
        <a href={hrefTo({ view: 'jobs' })}>See all jobs.</a>
      )}
    </Empty>
  );
}

export function JobView(): JSX.Element {
  const { overview, target, route } = usePage();
  const job = target.jobs.find((one) => jobAddress(overview, one) === route.job);
  if (!job) return <Missing />;
  const { tasks, job_clusters, environments, parameters, ...rest } = job.settings;
  return (
    <>
      <div class="heading">
        <div>
          <h1>
            {breakable(job.key)} <Badge sign={job.state} />
          </h1>
          <p class="about">{[`Deployed as ${job.name}`, `bundle ${job.bundle}`, ...job.tags].join(' · ')}</p>
        </div>
        <p class="buttons">
          <a href={nodeHref(jobNode(job.id))}>See it in the flow</a>
        </p>
      </div>
      {job.description && <p class="description">{job.description}</p>}
      <Facts job={job} />
      <ChangesOf node={jobNode(job.id)} />
      <Section title="Tasks">
        <Tasks job={job} />
      </Section>
      <Section title="Findings">
        {job.findings.length ? (
          <Findings findings={job.findings} />
        ) : (
          <p class="quiet">No rule has found anything in this job.</p>
        )}
      </Section>
      <div class="halves">
        <Section title="Compute">
          <Compute job={job} />
        </Section>
        <Section title="Parameters">
          <Parameters job={job} />
        </Section>
      </div>
      <Section title="In other targets">
        <Differences job={job} />
      </Section>
      <details class="card">
        <summary>All other settings</summary>
        <Settings name="others" rows={rowsOf(rest)} />
      </details>
    </>
  );
}
