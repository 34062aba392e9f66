import type { JsonMap } from '../../base/json';
import { memo } from '../../base/memo';
import type { ResolvedBundle } from '../../model/bundle';
import { mapStrings } from '../../model/origins';
import { projectReference } from '../../model/references';
import { withKnownNames, withNames } from './known-names';
import { type ProjectTarget, type Section, UNIT_SECTIONS, type Unit } from './project-target';

const ID_FIELD = /^\$\{(?:var|variables|resources\..*\.id\}$)/;

function linked(project: ProjectTarget, { member, resource }: Unit): JsonMap {
  return mapStrings(resource as JsonMap, '${', (text) => {
    const [unit] = UNIT_SECTIONS.flatMap(
      (section) => (ID_FIELD.test(text) && project.referredTo(member, section, text)) || [],
    );
    return unit ? projectReference(unit.section, unit.id) : withNames(member.bundle, text);
  });
}

/**
 * The jobs and pipelines of a project as one target, by their ids, for what reasons about one bundle. Catalogs, schemas
 * and volumes have their names, and a lookup that finds something in another bundle is a reference to it.
 */
export const joined = memo((project: ProjectTarget): ResolvedBundle => {
  if (project.members.length === 1) return withKnownNames(project.members[0].bundle);
  const inSection = (section: Section): Record<string, JsonMap> =>
    Object.fromEntries(
      project.units.filter((unit) => unit.section === section).map((unit) => [unit.id, linked(project, unit)]),
    );
  return { target: { name: project.name }, resources: { jobs: inSection('jobs'), pipelines: inSection('pipelines') } };
});
