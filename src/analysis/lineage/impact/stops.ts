// Puts questions about a lineage to its network, and reads the answers back.
import { memo } from '../../../base/memo';
import type { Unit } from '../../project/project-target';
import { DataIndex } from '../data-index';
import { activityOf, type Lineage, type WantedData } from '../lineage';
import type { Data } from '../links';
import { type DataOrUnit, isUnit } from '../subject';
import { unwrittenIn } from '../unwritten';
import { Activity, type Work } from '../works';
import { networkOf, placesIn } from './network';
import { type StopCause, type Stops, spreadOf } from './spread';
import type { StopQuestion } from './stoppage';

/** All that stops, each after its cause. */
export interface Stopped {
  readonly works: ReadonlySet<Work>;
  readonly units: ReadonlyMap<Unit, DataOrUnit>;
  readonly unwritten: ReadonlySet<WantedData>;
}

/** The table, folder or job that a cause stands for. */
export function subjectOf({ project, wanted }: Lineage, { list, place }: StopCause): DataOrUnit {
  return list === 'units' ? project.units[place] : wanted[place].data;
}

/** That these are no longer written. */
export function stopsOf(lineage: Lineage, data: readonly WantedData[]): Stops {
  return { data: data.map(placesIn(lineage)) };
}

/** Tells whether a table or folder has no writers but those that are known. */
export type ClosedTest = (data: Data) => boolean;

/** What live triggers wait for in vain as things are. Where the world is not closed, that is only what is paused. */
export function standingStops(lineage: Lineage, isClosed: ClosedTest = (data) => lineage.isClosedFor(data)): Stops {
  const awaited = [...new Set(lineage.waiting.flatMap(({ jobs }) => jobs))];
  const paused = awaited.filter((unit) => activityOf(lineage.worksOf(unit)) === Activity.paused);
  const hasWriters = (data: Data): boolean => lineage.madeOf(data).every((one) => lineage.writersOf(one).length);
  const unwritten = unwrittenIn(lineage).filter(({ data }) => hasWriters(data) || isClosed(data));
  return { ...stopsOf(lineage, unwritten), units: paused.map(placesIn(lineage)) };
}

/** What is read or waited for, to be found by a table or folder. */
export const wantedIn = memo(({ wanted }: Lineage) => new DataIndex(wanted, ({ data }) => data));

/** What stops with the subject. A folder around it does only if nothing else writes there. */
export function questionOf(lineage: Lineage, subject: DataOrUnit): StopQuestion {
  const placeOf = placesIn(lineage);
  if (isUnit(subject)) return { units: [placeOf(subject)] };
  const isWithin = ({ name }: { name: string }): boolean => name.startsWith(subject.name);
  const stops = ({ data, writers, isExternal }: WantedData): boolean =>
    isWithin(data) || (!isExternal && writers.length > 0 && writers.every(({ link }) => isWithin(link)));
  const touched = wantedIn(lineage).overlapping(subject);
  return { data: touched.filter(stops).map(placeOf), partly: touched.filter((one) => !stops(one)).map(placeOf) };
}

/** All that stops if these do. */
export function stoppedBy(lineage: Lineage, stops: Stops): Stopped {
  const { works, units, unwritten } = spreadOf(networkOf(lineage), stops);
  return {
    works: new Set([...works.keys()].map((place) => lineage.works[place])),
    units: new Map([...units].map(([place, cause]) => [lineage.project.units[place], subjectOf(lineage, cause)])),
    unwritten: new Set([...unwritten].map((place) => lineage.wanted[place])),
  };
}
