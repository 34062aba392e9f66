// The uses of tables, seen from a table and from a job.
import { type GraphNode, nodeId } from '../../../analysis/graph/graph';
import type { TableUse } from '../../../analysis/overview/overview';
import { addTo, groupBy, groupByEach } from '../../../base/json';
import { memo } from '../../../base/memo';
import type { PageTarget, TableNode } from '../target';
import { hasAll, searchable } from '../words';

/** What a job does with a table, by its own tasks or through a pipeline that it runs. */
export interface JobUse {
  readonly node: TableNode;
  readonly verb: 'writes' | 'reads' | 'waits for';
  readonly pipeline?: GraphNode;
}

/** Some uses, by who makes them. */
export const byUser = (uses: readonly TableUse[]): TableUse[][] => [...groupBy(uses, ({ by }) => nodeId(by)).values()];

/** The jobs, pipelines and views that make some uses. */
export const usersOf = (uses: readonly TableUse[]): GraphNode[] => byUser(uses).map(([{ by }]) => by);

export const readerCount = memo(({ table }: TableNode): number => byUser(table.readers).length);

/** The jobs that make some uses, by their own tasks or through a pipeline. */
export const jobsOf = (uses: readonly TableUse[]): string[] => [
  ...new Set(uses.flatMap(({ by, runBy = [] }) => (by.kind === 'job' ? by.label : runBy.map(({ job }) => job)))),
];

const usesIn = memo(({ tables }: PageTarget) => {
  const uses = new Map<string, JobUse[]>();
  for (const node of tables) {
    const { writers, readers } = node.table;
    const [waits, reads] = [readers.filter(({ isWait }) => isWait), readers.filter(({ isWait }) => !isWait)];
    for (const [verb, all] of [
      ['writes', writers],
      ['waits for', waits],
      ['reads', reads],
    ] as const) {
      const direct = all.filter(({ name }) => name === undefined);
      for (const [job, [{ by }]] of groupByEach(direct, (use) => jobsOf([use])))
        addTo(uses, job, { node, verb, pipeline: by.kind === 'pipeline' ? by : undefined });
    }
  }
  return uses;
});

/** What a job does with each table, with each verb once. */
export const usesOfJob = (target: PageTarget, id: string): readonly JobUse[] => usesIn(target).get(id) ?? [];

/** The tables that a name may mean: that in another spelling, those in another catalog, or else in another schema too. */
export function namesakesOf({ tables }: PageTarget, id: string): TableNode[] {
  const tailOf = (name: string, dropped: number): string => {
    const parts = name.replace(/^\w+ (?:\/Volumes\/)?/, '').match(/(?:\$\{[^{}]*\}|[^./])+/g) ?? [];
    return searchable(parts.slice(dropped).join('.'));
  };
  const alike = (dropped: number): TableNode[] =>
    tables.filter((node) => id.startsWith(`${node.kind} `) && tailOf(nodeId(node), dropped) === tailOf(id, dropped));
  return [0, 1, 2].map((dropped) => (tailOf(id, dropped) ? alike(dropped) : [])).find(({ length }) => length) ?? [];
}

/** Whether a search gives the whole name of a table, or its last parts. */
export const isNamed = ({ label }: TableNode, words: readonly string[]): boolean =>
  words.some((word) => `.${label.toLowerCase()}`.endsWith(`.${word}`));

/** The tables that a search names, or else those whose names have all of its words. */
export function tablesFound({ tables }: PageTarget, words: readonly string[]): TableNode[] {
  const all = words.length ? tables.filter(({ label }) => hasAll(label, words)) : [];
  const named = all.filter((node) => isNamed(node, words));
  return named.length ? named : all;
}
