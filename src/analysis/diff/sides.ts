import { asMap, getIn, type Json, type JsonMap } from '../../base/json';
import { referencesBelow } from '../../model/references';
import type { ProjectMember } from '../project/project-target';

/** One target of one bundle, before and after. A side is unset where it lacks the bundle or the target. */
export interface Sides {
  readonly name: string;
  readonly isChosen: boolean;
  /** The whole bundle is gone. */
  readonly hasLeft: boolean;
  readonly before?: ProjectMember;
  readonly after?: ProjectMember;
}

/** What tells a resource from all others in one target of a project. */
export interface ResourceKey {
  readonly member: Pick<ProjectMember, 'name'>;
  readonly section: string;
  readonly key: string;
}

/** A resource of any type, on one side. */
export interface SideResource extends ResourceKey {
  readonly member: ProjectMember;
  readonly fields: JsonMap;
}

export function resourcesOf(member: ProjectMember | undefined): SideResource[] {
  if (!member) return [];
  return Object.entries(member.bundle.resources).flatMap(([section, entries]) =>
    Object.entries(asMap(entries)).map(([key, fields]) => ({ member, section, key, fields: asMap(fields) })),
  );
}

/** The resources of one side that the other lacks. */
export function onlyIn(side: ProjectMember | undefined, other: ProjectMember | undefined): SideResource[] {
  return resourcesOf(side).filter((one) => getIn(other?.bundle.resources, [one.section, one.key]) === undefined);
}

/** The name of a resource as text, or that of the one at another address in its bundle. */
export const resourceId = (resource: ResourceKey, address = addressOf(resource)): string =>
  `${resource.member.name}\0${address}`;

/** A resource within its bundle, as `jobs.orders`. */
export const addressOf = ({ section, key }: Pick<SideResource, 'section' | 'key'>): string => `${section}.${key}`;

/** The addresses of the resources that a value refers to. */
export function addressesIn(value: Json): string[] {
  return referencesBelow(value).flatMap(({ path: [root, section, key] }) =>
    root === 'resources' ? `${section}.${key}` : [],
  );
}
