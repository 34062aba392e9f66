import type { JobOverview } from '../../../analysis/overview/overview';
import { memo } from '../../../base/memo';
import type { Route } from '../route';
import { isNamed, type JobUse, usesOfJob } from '../table/uses';
import type { PageTarget } from '../target';
import { byName, hasAll, searchable, wordsOf } from '../words';

const textsIn = memo((target: PageTarget) =>
  memo(({ id, name, description, tags, triggers, notified, tasks }: JobOverview) => {
    const [starts, code] = [triggers.map(({ text }) => text), tasks.map((task) => task.code)];
    const tables = usesOfJob(target, id).map(({ node }) => node.label);
    return searchable([id, name, description, tags, starts, notified, tables, code].flat().join('\n'));
  }),
);

const toldOf = ({ notified }: JobOverview): string => (notified.length ? 'somebody' : 'nobody');

export const triggerKindsOf = ({ triggers }: JobOverview): string[] =>
  triggers.length ? triggers.map(({ kind }) => kind) : ['none'];

/** What each column is sorted by. A job that has no such value comes last, in either direction. */
const SORTS = new Map<string, (job: JobOverview, target: PageTarget) => string | number | undefined>([
  ['job', ({ id }) => id],
  ['triggers', ({ triggers }) => triggers[0]?.text],
  ['next', ({ id }, target) => target.nextStart(id)],
  ['told', ({ notified }) => notified[0]],
  [
    'state',
    ({ state }) =>
      ['starved', 'cannot-run', 'ended', 'paused', 'may-be-paused', 'by-hand', 'no-known-start', 'live'].indexOf(state),
  ],
]);

/** The jobs in the order that `sort` asks for: a column, with a `-` in front for the other direction. */
export function sorted(target: PageTarget, sort: string): JobOverview[] {
  const [sign, rankOf] = [sort.startsWith('-') ? -1 : 1, SORTS.get(sort.replace(/^-/, ''))];
  const rows = target.jobs.map((job) => ({ job, value: rankOf ? rankOf(job, target) : job.id }));
  rows.sort(({ value: a }, { value: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : byName(`${a}`, `${b}`));
  });
  return rows.map(({ job }) => job);
}

/** The uses of tables for which a search finds a job, writes first. If it names a table, longer names do not count. */
export function usesFound(target: PageTarget, { id }: JobOverview, search: string | undefined): JobUse[] {
  const words = wordsOf(search);
  const uses = words.length ? usesOfJob(target, id).filter(({ node }) => hasAll(node.label, words)) : [];
  const named = uses.filter(({ node }) => isNamed(node, words));
  return (named.length ? named : uses).sort((a, b) => Number(b.verb === 'writes') - Number(a.verb === 'writes'));
}

/** The jobs that the search and the filters leave. Unless the reader has sorted them, writers of what is sought lead. */
export function matching(target: PageTarget, jobs: readonly JobOverview[], route: Route): JobOverview[] {
  const { search, bundle, tag, trigger, state, told, sort } = route;
  const [words, textOf] = [wordsOf(search), textsIn(target)];
  const left = jobs.filter(
    (job) =>
      (!bundle || job.bundle === bundle) &&
      (!state || job.state === state) &&
      (!tag || job.tags.includes(tag)) &&
      (!told || toldOf(job) === told) &&
      (!trigger || triggerKindsOf(job).includes(trigger)) &&
      words.every((word) => textOf(job).includes(word)),
  );
  if (sort || !words.length) return left;
  const rankOf = (job: JobOverview): number => {
    const [first] = usesFound(target, job, search);
    if (!first) return 4;
    if (isNamed(first.node, words)) return first.verb === 'writes' ? 0 : 1;
    return first.verb === 'writes' ? 2 : 3;
  };
  return left
    .map((job) => ({ job, rank: rankOf(job) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ job }) => job);
}
