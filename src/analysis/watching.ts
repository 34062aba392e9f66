import { asList } from '../base/json';
import type { ResolvedBundle } from '../model/bundle';
import { type TriggerEntry, triggersOf } from '../model/jobs';
import { type FileEvent, fileId, folderId, type TableEvent, tableId } from './simulation/firings';

/** The tables or the folder that a trigger watches, as it names them. */
export function watchedBy({ entry }: TriggerEntry, kind: 'table' | 'file'): readonly string[] {
  const names = kind === 'table' ? entry.table_update?.table_names : entry.file_arrival?.url;
  return typeof names === 'string' ? [names] : asList(names);
}

/** The tables and files of events that no trigger watches, which are usually misspelt or in another target's catalog. */
export function unwatched(
  { resources }: ResolvedBundle,
  events: readonly (TableEvent | FileEvent)[],
): { table: string[]; file: string[] } {
  const triggers = Object.values(resources.jobs).flatMap(triggersOf);
  const tables = new Set(triggers.flatMap((trigger) => watchedBy(trigger, 'table')).map(tableId));
  const folders = triggers.flatMap((trigger) => watchedBy(trigger, 'file')).map(folderId);
  const names = (kind: 'table' | 'file'): string[] => [
    ...new Set(events.flatMap((event) => (event as Partial<TableEvent & FileEvent>)[kind] ?? [])),
  ];
  return {
    table: names('table').filter((table) => !tables.has(tableId(table))),
    file: names('file').filter((file) => !folders.some((folder) => fileId(file).startsWith(folder))),
  };
}
