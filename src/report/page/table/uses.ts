// The uses of tables, seen from a table and from a job.
import { type GraphNode, nodeId } from '../../../analysis/graph/graph';
import type { TableUse } from '../../../analysis/overview/overview';
import { addTo, groupBy } from '../../../base/json';
import { memo } from '../../../base/memo';
import type { PageTarget, TableNode } from '../target';
import { hasAll } from '../words';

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

const usesIn = memo(({ tables }: PageTarget) => {
  const uses = new Map<string, JobUse[]>();
  const add = (node: TableNode, verb: JobUse['verb'], { by, name, runBy = [] }: TableUse): void => {
    const jobs = by.kind === 'job' ? [by.label] : runBy.map(({ job }) => job);
    for (const job of name === undefined ? jobs : []) {
      const last = uses.get(job)?.findLast((use) => use.node !== node || use.verb === verb);
      if (last?.node !== node) addTo(uses, job, { node, verb, pipeline: by.kind === 'pipeline' ? by : undefined });
    }
  };
  for (const node of tables) {
    for (const use of node.table.writers) add(node, 'writes', use);
    for (const use of node.table.readers) add(node, use.deed === 'waits for' ? 'waits for' : 'reads', use);
  }
  return uses;
});

/** What a job does with each table, with each verb once. */
export const usesOfJob = (target: PageTarget, id: string): readonly JobUse[] => usesIn(target).get(id) ?? [];

/** The tables that a name from another target may mean: those in another catalog, or else in another schema too. */
export function namesakesOf({ tables }: PageTarget, id: string): TableNode[] {
  const tailOf = (name: string, dropped: number): string => {
    const parts = name.replace(/^\w+ (?:\/Volumes\/)?/, '').match(/(?:\$\{[^{}]*\}|[^./])+/g) ?? [];
    return parts.slice(dropped).join('.').replaceAll('`', '').toLowerCase();
  };
  const alike = (dropped: number): TableNode[] =>
    tables.filter((node) => id.startsWith(`${node.kind} `) && tailOf(nodeId(node), dropped) === tailOf(id, dropped));
  return [1, 2].map((dropped) => (tailOf(id, dropped) ? alike(dropped) : [])).find(({ length }) => length) ?? [];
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
