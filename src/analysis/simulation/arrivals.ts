import type { TriggerEntry } from '../../model/jobs';
import { DataIndex } from '../lineage/data-index';
import { type Data, folderId, tableId } from '../lineage/links';
import { watchedBy } from '../triggers';
import { type DataChanges, timersOf } from './firings';
import type { Simulation } from './simulation';

/** A live trigger that waits for tables or for files. */
export interface Listener {
  readonly trigger: TriggerEntry;
  readonly fire: () => void;
}

interface ArrivalProgress extends Listener {
  readonly sources: readonly Data[];
  readonly changed: Set<string>;
  /** Counts the changes, so that a firing which a later one has put off can tell. */
  changes: number;
  firedAt: number;
}

function sourcesOf(trigger: TriggerEntry): Data[] {
  return [
    ...[...new Set(watchedBy(trigger, 'table').map(tableId))].map((name) => ({ kind: 'table', name }) as const),
    ...watchedBy(trigger, 'file').map((url) => ({ kind: 'folder', name: folderId(url) }) as const),
  ];
}

/** Fires table and file triggers as changes come in, for a simulation in which runs make changes of their own. */
export class Arrivals {
  private readonly index: DataIndex<{ progress: ArrivalProgress; source: Data }>;

  constructor(
    listeners: readonly Listener[],
    private readonly clock: Pick<Simulation, 'now' | 'at'>,
    private readonly end: number,
  ) {
    const waits = listeners.flatMap((listener) => {
      const sources = sourcesOf(listener.trigger);
      const progress = { ...listener, sources, changed: new Set<string>(), changes: 0, firedAt: -Infinity };
      return sources.map((source) => ({ progress, source }));
    });
    this.index = new DataIndex(waits, ({ source }) => source);
  }

  /** Plans the changes that come from outside. */
  expect({ tables, files }: DataChanges): void {
    for (const [name, times] of tables)
      for (const at of times) this.clock.at(at, () => this.change({ kind: 'table', name }));
    for (const { at, file } of files) this.clock.at(at, () => this.change({ kind: 'folder', name: file }));
  }

  /** Takes note that a table, a folder or a file is written now. */
  change(data: Data): void {
    for (const { progress, source } of this.index.overlapping(data)) this.advance(progress, source);
  }

  private advance(progress: ArrivalProgress, source: Data): void {
    const { trigger, sources, changed } = progress;
    const needed = trigger.entry.table_update?.condition === 'ANY_UPDATED' ? 1 : sources.length;
    const [wait, cooldown] = timersOf(trigger);
    const due = Math.max(this.clock.now + wait, progress.firedAt + cooldown);
    // Changes of one instant are one, which also ends a loop of runs that take no time.
    if (due === progress.firedAt) return;
    const change = ++progress.changes;
    if (changed.add(source.name).size < needed || due >= this.end) return;
    this.clock.at(due, () => {
      if (change !== progress.changes) return;
      changed.clear();
      progress.firedAt = due;
      progress.fire();
    });
  }
}
