import { displayPath } from '../../base/files';
import { asMap, compareText, getIn, groupBy } from '../../base/json';
import { without } from '../../model/origins';
import type { Allowances } from './allowances';
import { diffAssets } from './changes/assets';
import { diffResource } from './changes/resource';
import { diffSettings } from './changes/settings';
import { DANGERS, type Effect, isDanger, type PlacedEffect } from './effect';
import { type TargetChange, toLines } from './lines';
import { mainJobOf } from './matching';
import { onlyIn, resourceId, resourcesOf, type SideResource, type Sides } from './sides';
import { isMove, type Succession } from './successions';

/** How changes are told. */
export interface DiffOptions {
  /** Each different change gets a line, however many there are. */
  readonly all: boolean;
  readonly allowances: Allowances;
}

const lossOf = ({ section }: SideResource): string => (section === 'jobs' ? 'its run history' : 'what it holds');
const idOf = ({ member, key }: SideResource): string => `${member.name}/${key}`;

function rename({ from, to }: Succession): Effect {
  const prop = mainJobOf(from) ? '' : ` (in an app, key: '${from.key.replace(/['\\]/g, '\\$&')}')`;
  const fate = `it will be deleted and created anew, without ${lossOf(from)}`;
  return {
    kind: 'renamed',
    text: `seems to be renamed to ${to.key}, so ${fate}; keep the old key to avoid that${prop}`,
  };
}

function move({ from, to }: Succession, isLeftBehind: boolean): Effect {
  const place = from.key === to.key ? `the bundle ${to.member.name}` : idOf(to);
  const fate = isLeftBehind ? 'it will stay, and be created a second time' : 'it will be deleted and created anew';
  return { kind: 'moved', text: `seems to move to ${place}, so ${fate}, without ${lossOf(from)}` };
}

function successionEffects(succession: Succession, isLeftBehind: boolean): Effect[] {
  const { from, to } = succession;
  if (isMove(succession)) return [move(succession, isLeftBehind), ...diffResource(from, to)];
  // The name of a job or pipeline mostly follows its key, which needs no telling. Another's says what it is.
  const untold = from.section === 'jobs' || from.section === 'pipelines' ? ['name'] : [];
  const [before, after] = [from, to].map((one) => ({ ...one, fields: without(one.fields, untold) }));
  return [rename(succession), ...diffResource(before, after)];
}

/** What happens to a resource of the earlier side. */
function fateOf(resource: SideResource, { after }: Sides, succession: Succession | undefined): Effect[] {
  if (succession) return successionEffects(succession, !after);
  if (!after) return [];
  const now = getIn(after.bundle.resources, [resource.section, resource.key]);
  if (now === undefined) return [{ kind: 'deleted', text: `will be deleted, with ${lossOf(resource)}` }];
  const later = { ...resource, member: after, fields: asMap(now) };
  return [...diffResource(resource, later), ...diffAssets(resource, after.source)];
}

/** A resource that only the later side has. If it comes from a bundle whose changes are told, it is told there. */
function arrivalOf(succession: Succession | undefined, told: ReadonlySet<string>): Effect[] {
  if (!succession) return [{ kind: 'added', text: 'is added' }];
  const text = `is added, and seems to come from ${idOf(succession.from)}`;
  return told.has(succession.from.member.name) ? [] : [{ kind: 'added', text }];
}

function resourceEffects(sides: Sides, successions: readonly Succession[], told: ReadonlySet<string>): PlacedEffect[] {
  const byPlace = new Map(successions.flatMap((one) => [one.from, one.to].map((end) => [resourceId(end), one])));
  const resources = [...resourcesOf(sides.before), ...onlyIn(sides.after, sides.before)];
  return [...groupBy(resources, ({ section }) => section).values()]
    .flatMap((section) => section.sort((a, b) => compareText(a.key, b.key)))
    .flatMap((resource) => {
      const succession = byPlace.get(resourceId(resource));
      const isNew = resource.member === sides.after;
      const effects = isNew ? arrivalOf(succession, told) : fateOf(resource, sides, succession);
      return effects.map((effect) => ({ ...effect, section: resource.section, key: resource.key }));
    });
}

function targetEffects({ before, after, hasLeft }: Sides): Effect[] {
  if (before && after) return diffSettings(before.bundle, after.bundle);
  if (after) return [{ kind: 'target-added', text: 'the target is new' }];
  if (!before) return [];
  const until = 'until it is destroyed';
  if (!hasLeft)
    return [{ kind: 'target-removed', text: `the target is removed; what it deployed keeps running ${until}` }];
  const text = `the bundle in ${displayPath(before.source.root)} has left the project; what it deployed keeps running, unmanaged, ${until}`;
  return [{ kind: 'bundle-removed', text }];
}

/** What changes in one target of each chosen bundle, by the bundle's name. A change of layout alone is none. */
export function diffTarget(
  target: string,
  bundles: readonly Sides[],
  successions: readonly Succession[],
  { all, allowances }: DiffOptions,
): Map<string, TargetChange[]> {
  const chosen = bundles.filter(({ isChosen }) => isChosen);
  const told = new Set(chosen.map(({ name }) => name));
  allowances.requireDistinct(chosen.flatMap(({ before }) => (before ? { member: before, key: target } : [])));
  const linesOf = (sides: Sides): TargetChange[] => {
    const effects: PlacedEffect[] = [...targetEffects(sides), ...resourceEffects(sides, successions, told)];
    const judged = effects.map((effect) => {
      const { kind, section, key = isDanger(kind) && DANGERS[kind] === 'bundle' ? undefined : target } = effect;
      return { ...effect, allowed: allowances.accepts(kind, [{ member: sides, section, key }]) };
    });
    return toLines(judged, all);
  };
  return new Map(chosen.map((sides) => [sides.name, linesOf(sides)]));
}
