// What a team's rule is told of the tables and folders that a task, a job or a pipeline reads and writes.
import { doubtsByTask, lineageOf } from '../../analysis/lineage/lineage';
import type { TaskEffects } from '../../analysis/lineage/runs';
import { idFieldOf } from '../../analysis/project/literal-ids';
import { asMember, withNeighbours } from '../../analysis/project/neighbours';
import { ProjectTarget, type Section, type Unit } from '../../analysis/project/project-target';
import { groupBy, withoutRepeats } from '../../base/json';
import { memo } from '../../base/memo';
import { locationOf } from '../../base/site';
import type { BundleSource, ResolvedBundle } from '../../model/bundle';
import { tasksOf } from '../../model/jobs';
import type { DataAccess, DataRuleContext, UnknownWrites } from '../rule';

/** A job or a pipeline, or one task of a job by the key that lineage knows it by. */
export interface DataOwner {
  readonly section: Section;
  readonly key: string;
  readonly task?: string;
}

/** The runs that a task starts have links and doubts of their own. */
function ownParts(unit: Unit, parts: readonly TaskEffects[]): TaskEffects[] {
  const tasks = unit.section === 'jobs' ? tasksOf(unit.resource) : [];
  const starting = new Set(tasks.flatMap(({ task, loop = task }) => (idFieldOf(task) ? String(loop.task_key) : [])));
  return parts.map((part) =>
    starting.has(part.task ?? '') && !part.doubt?.site ? { ...part, doubt: undefined } : part,
  );
}

/** The bundle is looked at by itself, so that a rule says the same in an app, in a project and in `validate()`. */
const partsIn = memo((source: BundleSource) =>
  memo((bundle: ResolvedBundle) => {
    const member = asMember({ source, bundle });
    const lineage = lineageOf(new ProjectTarget(bundle.target.name, withNeighbours([member])));
    const byTask = memo((unit: Unit) =>
      groupBy(ownParts(unit, lineage.worksOf(unit).flatMap(lineage.partsOf)), ({ task }) => task),
    );
    return ({ section, key, task }: DataOwner): TaskEffects[] => {
      const unit = lineage.project.unit(member, section, key);
      if (!unit) return [];
      const all = byTask(unit);
      // What a job declares holds for each of its tasks.
      return task === undefined ? [...all.values()].flat() : [...(all.get(undefined) ?? []), ...(all.get(task) ?? [])];
    };
  }),
);

function accessOf(parts: readonly TaskEffects[], access: 'reads' | 'writes'): DataAccess[] {
  const all = parts.flatMap(({ task, [access]: links }) =>
    links.map(({ kind, name, mode, site }) => ({ kind, name, mode, task, location: locationOf(site) })),
  );
  return withoutRepeats(all);
}

const unknownOf = (parts: readonly TaskEffects[]): UnknownWrites[] =>
  doubtsByTask(parts).map(({ task, reason, within }) => ({ task, reason, within: within && [...within] }));

/** The data of an owner, or none without one. Code is read only if a rule asks for one of the fields. */
export function dataContext(source: BundleSource, bundle: ResolvedBundle, owner?: DataOwner): DataRuleContext {
  const parts = (): TaskEffects[] => (owner ? partsIn(source)(bundle)(owner) : []);
  return {
    get reads() {
      return accessOf(parts(), 'reads');
    },
    get writes() {
      return accessOf(parts(), 'writes');
    },
    get unknownWrites() {
      return unknownOf(parts());
    },
  };
}
