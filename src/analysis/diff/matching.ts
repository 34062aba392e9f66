import { fingerprint, groupBy, groupByEach, type Json } from '../../base/json';
import { companionOf } from '../../model/companions';
import { mapStrings } from '../../model/origins';
import { replaceReferences } from '../../model/references';
import { addressesIn, addressOf, resourceId, type SideResource } from './sides';
import type { Succession } from './successions';

/** Something that a resource keeps when it is renamed or moved. Unset where it says nothing of this one. */
export type Trait = (resource: SideResource) => Json | undefined;

/** A trait that fits more pairs than this is a whole fleet's, and tells nothing. */
const MOST_PAIRS = 2_500;

/** The key of the job that a resource is a companion of. */
export const mainJobOf = ({ member, section, key, fields }: SideResource): string | undefined =>
  section === 'jobs' ? companionOf(fields, key, member.source.notes) : undefined;

/** The resources of both sides that agree in a trait. */
type TraitGroup = Readonly<Record<keyof Succession, Set<SideResource>>>;

/** Resources by one trait. It keeps track of the groups that change, since only those can give a new pair. */
class TraitIndex {
  private readonly groups = new Map<string, TraitGroup>();
  private readonly groupOf = new Map<SideResource, TraitGroup>();
  private readonly changed = new Set<TraitGroup>();

  constructor(private readonly trait: Trait) {}

  /** Files a resource by the trait of `reading`, and no longer where it was. */
  file(resource: SideResource, side: keyof Succession, reading = resource): void {
    this.remove(resource);
    const value = this.trait(reading);
    if (value === undefined) return;
    const print = `${resource.section} ${fingerprint(value)}`;
    const group = this.groups.get(print) ?? { from: new Set(), to: new Set() };
    group[side].add(resource);
    this.groups.set(print, group);
    this.groupOf.set(resource, group);
    this.changed.add(group);
  }

  remove(resource: SideResource): void {
    const group = this.groupOf.get(resource);
    if (group?.from.delete(resource) || group?.to.delete(resource)) this.changed.add(group);
  }

  /** The pairs in the groups that have changed since the last call. */
  takePairs(fits: (succession: Succession) => boolean): Succession[] {
    const groups = [...this.changed].filter(
      ({ from, to }) => from.size && to.size && from.size * to.size <= MOST_PAIRS,
    );
    this.changed.clear();
    return groups.flatMap((group) => {
      const pairs = [...group.from].flatMap((from) => [...group.to].map((to) => ({ from, to }))).filter(fits);
      // Where a trait fits two, binding by it could hand one job's history to another.
      const [byFrom, byTo] = [groupBy(pairs, ({ from }) => from), groupBy(pairs, ({ to }) => to)];
      return pairs.filter(({ from, to }) => byFrom.get(from)?.length === 1 && byTo.get(to)?.length === 1);
    });
  }
}

/** Pairs what goes with what comes, by one trait after another. */
export class Matching {
  /** These three go by place. */
  private readonly found = new Map<string, Succession>();
  private readonly gone: Map<string, SideResource>;
  private readonly added: Map<string, SideResource>;
  /** What goes and refers to a place that goes. */
  private readonly referrers: ReadonlyMap<string, readonly SideResource[]>;
  /** The places that each refers to, and that are still without a pair. */
  private readonly awaited: ReadonlyMap<SideResource, Set<string>>;
  /** Those that are filed by keys that have since been found to change. */
  private readonly stale = new Set<SideResource>();
  private indexes: readonly TraitIndex[] = [];

  constructor(gone: readonly SideResource[], added: readonly SideResource[]) {
    [this.gone, this.added] = [gone, added].map((side) => new Map(side.map((one) => [resourceId(one), one])));
    const placesIn = (one: SideResource): string[] =>
      addressesIn(one.fields).map((address) => resourceId(one, address));
    this.awaited = new Map(gone.map((one) => [one, new Set(placesIn(one).filter((place) => this.gone.has(place)))]));
    this.referrers = groupByEach(gone, (one) => this.awaited.get(one) ?? []);
  }

  get successions(): Succession[] {
    return [...this.found.values()];
  }

  /** Each pair that is found may show another, among the resources that refer to it. */
  matchAll(traits: readonly Trait[], fits: (succession: Succession) => boolean): void {
    if (!this.gone.size || !this.added.size) return;
    this.indexes = traits.map((trait) => new TraitIndex(trait));
    for (const index of this.indexes) for (const one of this.added.values()) index.file(one, 'to');
    for (let unfiled = [...this.gone.values()]; unfiled.length; unfiled = [...this.stale]) {
      for (const one of unfiled) this.file(one);
      this.matchFiled(fits);
    }
  }

  private matchFiled(fits: (succession: Succession) => boolean): void {
    for (let count = -1; count < this.found.size; ) {
      count = this.found.size;
      for (const index of this.indexes) {
        const pairs = index.takePairs(fits);
        for (const pair of pairs) this.add(pair);
        for (const pair of pairs) this.follow(pair);
      }
    }
  }

  private file(resource: SideResource): void {
    const reading = this.withNewKeys(resource);
    for (const index of this.indexes) index.file(resource, 'from', reading);
    this.stale.delete(resource);
  }

  private add({ from, to }: Succession): void {
    this.found.set(resourceId(from), { from, to });
    this.gone.delete(resourceId(from));
    this.added.delete(resourceId(to));
    this.stale.delete(from);
    for (const index of this.indexes) for (const one of [from, to]) index.remove(one);
  }

  /** Tells those that refer to a resource of its new key. One that runs a whole fleet is filed anew only once. */
  private follow(pair: Succession): void {
    const place = resourceId(pair.from);
    for (const resource of this.referrers.get(place) ?? []) {
      if (!this.gone.has(resourceId(resource))) continue;
      const [companion, awaited] = [this.asCompanion(resource, pair), this.awaited.get(resource)];
      awaited?.delete(place);
      if (companion) {
        this.add(companion);
        this.follow(companion);
      } else if (awaited?.size) this.stale.add(resource);
      else this.file(resource);
    }
  }

  /** The key of a companion starts with that of its job, and follows it. */
  private asCompanion(from: SideResource, main: Succession): Succession | undefined {
    if (main.from.section !== 'jobs' || mainJobOf(from) !== main.from.key || !from.key.startsWith(main.from.key))
      return undefined;
    const to = this.added.get(resourceId(main.to) + from.key.slice(main.from.key.length));
    return to && mainJobOf(to) === main.to.key ? { from, to } : undefined;
  }

  /** A resource as it would be written with the new keys of those that it refers to. */
  private withNewKeys(resource: SideResource): SideResource {
    const rekey = (text: string): string =>
      replaceReferences(text, ({ text: whole, path: [root, section, old] }) => {
        const to = root === 'resources' && this.found.get(resourceId(resource, `${section}.${old}`))?.to;
        return to ? whole.replace(`resources.${section}.${old}`, () => `resources.${addressOf(to)}`) : whole;
      });
    return { ...resource, fields: mapStrings(resource.fields, '${resources.', rekey) };
  }
}
