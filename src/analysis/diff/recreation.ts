import { asMap, equal, get, getIn, groupByEach, isContainer, type Json } from '../../base/json';
import { memo } from '../../base/memo';
import { mapStrings } from '../../model/origins';
import { replaceReferences } from '../../model/references';
import type { ProjectMember } from '../project/project-target';
import { type Difference, describeDifference, differences } from './differences';
import type { Effect } from './effect';
import {
  EVERY_FIELD,
  RECREATING_FIELDS,
  RENAMING_FIELDS,
  SERVER_DEFAULTS,
  SLASH_BLIND_FIELDS,
} from './recreating-fields';
import { addressesIn, addressOf, resourcesOf, type SideResource } from './sides';

/** The CLI keeps these to itself, or deploys them apart from their resource. */
const APART = /^(?:permissions|grants|lifecycle\.prevent_destroy)(?:\.|$)/;
/** References that lead further than this go in a circle. */
const MAX_DEPTH = 4;

/** A value with what the bundle gives to the fields and lookups that it refers to. What Databricks assigns stays a reference. */
function settled(value: Json, member: ProjectMember, depth = 0): Json {
  return mapStrings(value, '${', (text) =>
    replaceReferences(text, ({ text: whole, path: [root, ...rest] }) => {
      const lookup = root === 'var' && getIn(member.bundle.variables, [rest[0], 'lookup']);
      if (lookup) return `the id of the ${Object.entries(lookup).flat().join(' ')}`;
      const isSecret = rest[0] === 'secrets' && rest[2] === 'value';
      const given = root === 'resources' && !isSecret ? getIn(member.bundle.resources, rest) : undefined;
      if (given === undefined || isContainer(given) || depth === MAX_DEPTH) return whole;
      return String(settled(String(given), member, depth + 1));
    }),
  );
}

/** The places that cannot be updated. In a type that we do not know, any may be one. */
function fixedPaths(section: string): string[][] {
  const fields = RECREATING_FIELDS.get(section) ?? [EVERY_FIELD];
  return fields.map((field) => (field === EVERY_FIELD ? [] : field.split('.')));
}

function settledAt({ fields, member }: SideResource, path: readonly string[]): Json | undefined {
  const value = getIn(fields, path);
  return value === undefined ? undefined : settled(value, member);
}

const isEmpty = (value: Json | undefined): boolean => (isContainer(value) ? !Object.keys(value).length : !value);

/** Whether the CLI passes over a difference in a field that cannot be updated. */
function isPassedOver(section: string, { path, before, after }: Difference): boolean {
  const field = `${section}.${path.join('.')}`;
  if (APART.test(path.join('.')) || (isEmpty(before) && isEmpty(after))) return true;
  if (before === undefined) return SERVER_DEFAULTS.get(field) === after;
  const [was, now] = [before, after].map((value) => String(value).replace(/\/+$/, ''));
  return SLASH_BLIND_FIELDS.includes(field) && was === now;
}

function fixedDifferences(before: SideResource, after: SideResource): Difference[] {
  return fixedPaths(before.section)
    .flatMap((path) => differences(settledAt(before, path), settledAt(after, path), path))
    .filter((difference) => !isPassedOver(before.section, difference));
}

/** The addresses of the resources whose id, or another value from Databricks, is in a field that cannot be updated. */
function foundationsOf(resource: SideResource): string[] {
  const values = fixedPaths(resource.section).map((path) => settledAt(resource, path) ?? null);
  return addressesIn(values);
}

function getsNewId(before: SideResource, after: SideResource): boolean {
  const isRenamed = RENAMING_FIELDS.some((row) => {
    const [section, field] = row.split('.');
    return section === before.section && !equal(get(before.fields, field), get(after.fields, field));
  });
  return isRenamed || fixedDifferences(before, after).length > 0;
}

/** The addresses of the resources that get a new id, by a change of their own or with what they are built on. */
const renewedIn = memo((before: ProjectMember) =>
  memo((after: ProjectMember): ReadonlySet<string> => {
    const resources = resourcesOf(after);
    const changed = resources.filter((resource) => {
      const fields = getIn(before.bundle.resources, [resource.section, resource.key]);
      return fields !== undefined && getsNewId({ ...resource, member: before, fields: asMap(fields) }, resource);
    });
    const builtOn = groupByEach(resources, foundationsOf);
    const renewed = new Set(changed.map(addressOf));
    for (const base of renewed) for (const resource of builtOn.get(base) ?? []) renewed.add(addressOf(resource));
    return renewed;
  }),
);

function outcomeFor(section: string): string {
  if (section === 'job_runs') return 'its job will be run again';
  if (RECREATING_FIELDS.has(section)) return 'it will be deleted and created anew, without what it holds';
  return 'it may be deleted and created anew: its type is newer than this library';
}

/** That a resource is recreated, and the field whose change is the cause, if one is. */
export interface Recreation extends Effect {
  readonly path?: readonly string[];
}

/** Each reason for which a deploy deletes a resource and creates it again. */
export function recreationsOf(before: SideResource, after: SideResource): Recreation[] {
  const recreation = (cause: string, path?: readonly string[]): Recreation => ({
    kind: 'recreated',
    topic: path?.[0],
    text: `${cause}, so ${outcomeFor(before.section)}`,
    path,
  });
  const own = fixedDifferences(before, after);
  if (own.length) return own.map((difference) => recreation(describeDifference(difference), difference.path));
  const base = foundationsOf(after).find((address) => renewedIn(before.member)(after.member).has(address));
  return base ? [recreation(`refers to ${base}, which gets another id`)] : [];
}
