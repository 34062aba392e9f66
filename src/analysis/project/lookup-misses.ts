import { entriesOf, groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import { NameIndex, slipOf } from '../../base/suggest';
import { mayEqual } from '../../model/references';
import { workspaceHost } from './deployment-place';
import { type Lookup, type ProjectMember, type ProjectTarget, UNIT_SECTIONS, type Unit } from './project-target';

/** Why a lookup finds nothing in the project although it seems meant to. */
export type Miss =
  | { readonly cause: 'prefix' | 'workspace' | 'key' | 'slip'; readonly unit: Unit }
  /** A bundle has it in other targets only. */
  | { readonly cause: 'target'; readonly bundle: string; readonly targets: readonly string[] };

const DEVELOPMENT_PREFIX = /^\[dev [^\]]*\] /;

/** A name without the prefix that its target gives, or that development mode would. */
function bare(name: unknown, { bundle }: ProjectMember): string {
  const [text, prefix] = [String(name), bundle.presets?.name_prefix];
  return prefix && text.startsWith(prefix) ? text.slice(prefix.length) : text.replace(DEVELOPMENT_PREFIX, '');
}

const indexOf = memo((project: ProjectTarget) => ({
  byBareName: groupBy(project.units, ({ section, resource, member }) => `${section} ${bare(resource.name, member)}`),
  byKey: groupBy(project.units, ({ section, key }) => `${section} ${key}`),
  names: new NameIndex(project.units.map(({ resource }) => String(resource.name))),
  /** Those whose name is only known at deploy time, by more than the development prefix. */
  open: project.units.filter(({ resource, member }) => bare(resource.name, member).includes('${')),
}));

const inEveryTarget = memo(({ surroundings }: ProjectTarget) =>
  groupBy(
    (surroundings.everyTarget?.() ?? []).flatMap((member) =>
      UNIT_SECTIONS.flatMap((section) =>
        entriesOf<{ name?: string }>(member.bundle.resources[section]).map(([, { name }]) => ({
          section,
          name,
          member,
        })),
      ),
    ),
    ({ section, name, member }) => `${section} ${bare(name, member)}`,
  ),
);

function inOtherTargets(project: ProjectTarget, { section, name, member }: Lookup): Miss | undefined {
  const found = inEveryTarget(project).get(`${section} ${bare(name, member)}`) ?? [];
  const host = workspaceHost(member.bundle);
  // Targets may share a workspace, and a lookup then finds what another one has deployed.
  if (!found.length || found.some((one) => one.name === name && host && workspaceHost(one.member.bundle) === host))
    return undefined;
  const own = found.filter((one) => one.member.name === found[0].member.name);
  return { cause: 'target', bundle: own[0].member.name, targets: own.map((one) => one.member.bundle.target.name) };
}

/** Whether two names differ only in short words, as `orders_us` and `orders_eu` do, and so name two of a family. */
function areSiblings(a: string, b: string): boolean {
  const [one, other] = [a, b].map((name) => name.toLowerCase().split(/[^\p{L}\d]+/u));
  const [extra, missing] = [one.filter((word) => !other.includes(word)), other.filter((word) => !one.includes(word))];
  return extra.length + missing.length > 0 && [...extra, ...missing].every((word) => word.length <= 3);
}

/** Why a lookup that matches nothing misses. Unset if it may be meant for something outside the project. */
export function missOf(project: ProjectTarget, lookup: Lookup): Miss | undefined {
  const { section, name, member } = lookup;
  const { byBareName, byKey, names, open } = indexOf(project);
  const [elsewhere] = project.named(section, name);
  if (elsewhere) return { cause: 'workspace', unit: elsewhere };
  const alike = byBareName.get(`${section} ${bare(name, member)}`) ?? [];
  if ([...alike, ...open].some((unit) => mayEqual(String(unit.resource.name), name))) return undefined;
  if (alike.length) return { cause: 'prefix', unit: alike[0] };
  if (bare(name, member).includes('${')) return undefined;
  const lacking = inOtherTargets(project, lookup);
  if (lacking || inEveryTarget(project).has(`${section} ${bare(name, member)}`)) return lacking;
  // A bundle's own job is no candidate, since nobody needs a lookup for that.
  const isOthers = (unit: Unit): boolean => unit.member !== member;
  const keyed = byKey.get(`${section} ${name}`)?.find(isOthers);
  if (keyed) return { cause: 'key', unit: keyed };
  const meant = slipOf(
    name,
    names.near(name).filter((near) => !areSiblings(name, near)),
  );
  const unit = meant === undefined ? undefined : project.named(section, meant).find(isOthers);
  return unit && { cause: 'slip', unit };
}
