import type { JSX } from 'preact';
import { differences } from '../../../analysis/diff/differences';
import type { JobOverview, TargetOverview } from '../../../analysis/overview/overview';
import { usePage } from '../context';
import { useSome } from '../lists';
import { hrefWith } from '../route';
import { Value } from './settings';

function Against({ job, other }: { job: JobOverview; other: TargetOverview }): JSX.Element {
  const { target } = usePage();
  const there = other.jobs.find(({ bundle, key }) => bundle === job.bundle && key === job.key);
  const [rows, more] = useSome(`against ${other.name}`, there ? differences(job.settings, there.settings) : [], 20);
  const link = <a href={hrefWith({ target: other.name })}>{other.name}</a>;
  if (!there) return <p>It is not in {other.name}.</p>;
  if (!rows.length) return <p>It is the same in {link}.</p>;
  return (
    <>
      <table class="differences">
        <thead>
          <tr>
            <th scope="col">Setting</th>
            <th scope="col">{target.name}</th>
            <th scope="col">{link}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ path, before, after }) => (
            <tr key={path.join('.')}>
              <th scope="row">{path.join('.')}</th>
              <td data-title={target.name}>
                <Value value={before} />
              </td>
              <td data-title={other.name}>
                <Value value={after} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** How a job differs in each other target. */
export function Differences({ job }: { job: JobOverview }): JSX.Element {
  const { overview, target } = usePage();
  const others = overview.targets.filter(({ name }) => name !== target.name);
  if (!others.length) return <p class="quiet">This report has only one target.</p>;
  return (
    <>
      {others.map((other) => (
        <Against key={other.name} job={job} other={other} />
      ))}
    </>
  );
}
