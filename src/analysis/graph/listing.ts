import { withoutRepeats } from '../../base/json';
import { locationOf } from '../../base/site';
import type { WriteMode } from '../../code/trace/facts';
import type { SourceLocation } from '../../model/diagnostics';
import type { DataUse, Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import { describeUnit, type Unit } from '../project/project-target';

/** A job or pipeline of a project. */
export interface NamedUnit {
  readonly bundle: string;
  readonly key: string;
  /** As messages name it. */
  readonly name: string;
}

/** A table or folder that a task or a pipeline reads or writes. */
export interface ListedLink extends Data {
  readonly bundle: string;
  readonly key: string;
  /** Unset for a pipeline, and for what a job declares. */
  readonly task?: string;
  readonly access: 'read' | 'write';
  /** Unset for a read, and for a write that is declared. */
  readonly mode?: WriteMode;
  readonly location?: SourceLocation;
}

/** A task or a pipeline whose writes are not all known. */
export interface ListedUnknown extends NamedUnit {
  readonly task?: string;
  readonly reason: string;
  /** Set if all that it may write fits one of these, in which `*` stands for any text. */
  readonly within?: readonly string[];
  readonly location?: SourceLocation;
}

/** The JSON of `graph`. */
export interface LinkListing {
  readonly links: readonly ListedLink[];
  readonly unknown: readonly ListedUnknown[];
}

/** How JSON names a job or a pipeline. */
export const named = (unit: Unit): NamedUnit => ({ bundle: unit.member.name, key: unit.key, name: describeUnit(unit) });

function listed({ work: { unit }, task, link }: DataUse, access: ListedLink['access']): ListedLink {
  const { kind, name, mode, site } = link;
  return { bundle: unit.member.name, key: unit.key, task, access, kind, name, mode, location: locationOf(site) };
}

/** Each link of a job or a pipeline once, however many of its runs make it. */
function linksOf(lineage: Lineage, unit: Unit): ListedLink[] {
  const all = lineage
    .worksOf(unit)
    .flatMap((work) => [
      ...lineage.uses(work, 'writes').map((use) => listed(use, 'write')),
      ...lineage.uses(work, 'reads').map((use) => listed(use, 'read')),
    ]);
  return withoutRepeats(all);
}

/** The tasks and pipelines whose writes are unknown, among those of the units that are meant. */
export function unknownIn(lineage: Lineage, isMeant: (unit: Unit) => boolean = () => true): ListedUnknown[] {
  return lineage.unknown
    .filter(({ unit }) => isMeant(unit))
    .map(({ unit, task, reason, within, site }) => ({
      ...named(unit),
      task,
      reason,
      within,
      location: locationOf(site),
    }));
}

/** What the units that are meant read and write, task by task. */
export function listingOf(lineage: Lineage, isMeant: (unit: Unit) => boolean): LinkListing {
  const links = lineage.project.units.filter(isMeant).flatMap((unit) => linksOf(lineage, unit));
  return { links, unknown: unknownIn(lineage, isMeant) };
}
