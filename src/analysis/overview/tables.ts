// Who writes and who reads each table and folder.

import { withoutRepeats } from '../../base/json';
import { memo } from '../../base/memo';
import { locationOf } from '../../base/site';
import type { WriteMode } from '../../code/trace/facts';
import { nodeOf } from '../graph/lineage-graph';
import { DataIndex } from '../lineage/data-index';
import { wantedIn } from '../lineage/impact/stops';
import type { DataUse, Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import { Activity, type TriggerStart, type Work } from '../lineage/works';
import { placeOfTrigger, siteAt } from '../timing/tasks';
import { isPaused } from '../triggers';
import type { TableOverview, TableUse } from './overview';
import { tableTimes } from './table-times';

const DEEDS: Readonly<Record<WriteMode, string>> = {
  replace: 'replaces',
  append: 'appends to',
  change: 'changes',
  create: 'creates',
  define: 'defines',
};

const viewsIn = memo(({ views }: Lineage) => new DataIndex(views.pairs, ({ source }) => source));

const runnersOf = memo((update: Work): TableUse['runBy'] =>
  withoutRepeats(
    [...update.callers].flatMap(({ unit, calls }) =>
      calls.flatMap(({ task, work }) => (work === update ? { job: unit.id, task } : [])),
    ),
  ),
);

function useOf({ work, task, link }: DataUse, deed: string, data: Data): TableUse {
  return {
    by: nodeOf(work.unit),
    deed,
    task,
    name: link.name === data.name ? undefined : link.name,
    runBy: work.unit.section === 'pipelines' ? runnersOf(work) : undefined,
    isPaused: work.activity === Activity.paused || undefined,
    location: locationOf(link.site),
  };
}

function waitOf({ work: { unit }, trigger }: TriggerStart, name: string | undefined): TableUse {
  const site = siteAt(unit, placeOfTrigger(unit, trigger));
  return {
    by: nodeOf(unit),
    deed: 'waits for',
    isWait: true,
    name,
    isPaused: isPaused(trigger) || undefined,
    location: locationOf(site),
  };
}

function readersOf(lineage: Lineage, data: Data): TableUse[] {
  const direct = wantedIn(lineage)
    .overlapping(data)
    .flatMap(({ data: { name }, watchers, readers }) => [
      ...watchers.map((start) => waitOf(start, name === data.name ? undefined : name)),
      ...readers.map((use) => useOf(use, 'reads', data)),
    ]);
  const views = viewsIn(lineage).overlapping(data);
  return [...direct, ...views.map(({ view }) => ({ by: nodeOf(view), deed: 'is a view over' }))];
}

/** The page of a table or a folder. */
export function tableOverview(lineage: Lineage, data: Data): TableOverview {
  const writes = lineage.allWritersOf(data);
  return {
    writers: withoutRepeats(writes.map((use) => useOf(use, use.link.mode ? DEEDS[use.link.mode] : 'writes', data))),
    readers: withoutRepeats(readersOf(lineage, data)),
    ...(writes.length > 0 && tableTimes(lineage, data)),
  };
}
