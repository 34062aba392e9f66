import { fingerprint, groupBy, type Json } from '../../base/json';
import { CAUSE_SUFFIX, companionOf } from '../../model/companions';
import { tasksOf } from '../../model/jobs';
import { mapStrings, without } from '../../model/origins';
import { replaceReferences } from '../../model/references';
import { conflictsBetween, departuresBetween, workspaceOf } from './deployment-place';
import { DERIVED } from './diff-resource';
import { recreationsOf } from './recreation';
import { onlyIn, placeOf, type Resource, type Sides } from './sides';

/** A resource that goes, and the new one that it seems to have become, under another key or in another bundle. */
export interface Succession {
  readonly from: Resource;
  readonly to: Resource;
}

/** Something that a resource keeps when it is renamed or moved. Unset where it says nothing of this one. */
type Trait = (resource: Resource) => Json | undefined;

/** A trait that fits more pairs than this is a whole fleet's, and tells nothing. */
const MOST_PAIRS = 2_500;
const CAUSE_PARAMETER = new RegExp(String.raw`\.\w+${CAUSE_SUFFIX}\b`, 'g');

const content: Trait = ({ fields }) => without(fields, ['name', ...DERIVED]);
const name: Trait = ({ fields }) => (/Untitled$|^\[dev .*\] $/.test(String(fields.name)) ? undefined : fields.name);
/** With companions, a job's tasks read a parameter that is named after its key. */
const tasks: Trait = ({ fields }) =>
  mapStrings(fields.tasks, `${CAUSE_SUFFIX}}}`, (text) => text.replace(CAUSE_PARAMETER, ''));
/** Its own key and those of its tasks, which stay although every path changes with the folder. */
const keys: Trait = ({ key, fields }) => [key, ...tasksOf(fields).map(({ task }) => String(task.task_key))];

export const isMove = ({ from, to }: Succession): boolean => from.member.name !== to.member.name;

/** The key of the job that a resource is a companion of. */
export const mainJobOf = ({ section, fields }: Resource): string | undefined =>
  section === 'jobs' ? companionOf(fields) : undefined;

/** Whether binding the new key to the deployed resource would keep it. Two bundles may well name one workspace in two ways. */
export function canBind(succession: Succession): boolean {
  const { from, to } = succession;
  const [was, now] = [from, to].map(({ member }) => workspaceOf(member.bundle));
  const isElsewhere = (isMove(succession) ? conflictsBetween : departuresBetween)(was, now).length > 0;
  return from.section !== 'job_runs' && !isElsewhere && !recreationsOf(from, to).length;
}

/** Pairs what goes with what comes, by one trait after another. */
class Matching {
  private readonly found = new Map<string, Succession>();

  constructor(
    private readonly gone: Set<Resource>,
    private readonly added: Set<Resource>,
  ) {}

  get successions(): Succession[] {
    return [...this.found.values()];
  }

  /** Each pair that is found may show another, among the resources that refer to it. */
  matchAll(traits: readonly Trait[], fits: (succession: Succession) => boolean): void {
    for (let count = -1; count < this.found.size; ) {
      count = this.found.size;
      for (const trait of traits) {
        this.match(trait, fits);
        this.matchCompanions();
      }
    }
  }

  private add({ from, to }: Succession): void {
    this.found.set(placeOf(from.member, from.section, from.key), { from, to });
    this.gone.delete(from);
    this.added.delete(to);
  }

  /** A resource as it would be written with the new keys of those that it refers to. */
  private withNewKeys(resource: Resource): Resource {
    const rekey = (text: string): string =>
      replaceReferences(text, ({ text: whole, path: [root, section, old] }) => {
        const to = root === 'resources' && this.found.get(placeOf(resource.member, section, old))?.to;
        return to ? whole.replace(`resources.${section}.${old}`, () => `resources.${section}.${to.key}`) : whole;
      });
    return { ...resource, fields: mapStrings(resource.fields, '${resources.', rekey) };
  }

  private match(trait: Trait, fits: (succession: Succession) => boolean): void {
    if (!this.gone.size || !this.added.size) return;
    const print = (resource: Resource): string | undefined => {
      const value = trait(resource);
      return value === undefined ? undefined : `${resource.section} ${fingerprint(value)}`;
    };
    const candidates = groupBy(this.added, print);
    candidates.delete(undefined);
    for (const [alike, gone] of groupBy(this.gone, (one) => print(this.withNewKeys(one)))) {
      const added = candidates.get(alike) ?? [];
      if (gone.length * added.length > MOST_PAIRS) continue;
      const pairs = gone.flatMap((from) => added.map((to) => ({ from, to }))).filter(fits);
      // Where a trait fits two, binding by it could hand one job's history to another.
      const [byFrom, byTo] = [groupBy(pairs, ({ from }) => from), groupBy(pairs, ({ to }) => to)];
      for (const pair of pairs)
        if (byFrom.get(pair.from)?.length === 1 && byTo.get(pair.to)?.length === 1) this.add(pair);
    }
  }

  /** The key of a companion starts with that of its job, and follows it. */
  private matchCompanions(): void {
    const added = new Map([...this.added].map((one) => [placeOf(one.member, one.section, one.key), one]));
    for (const from of this.gone) {
      const main = this.found.get(placeOf(from.member, 'jobs', mainJobOf(from)));
      if (!main || !from.key.startsWith(main.from.key)) continue;
      const to = added.get(placeOf(main.to.member, 'jobs', main.to.key + from.key.slice(main.from.key.length)));
      if (to && mainJobOf(to) === main.to.key) this.add({ from, to });
    }
  }
}

/** The likely renames and moves in one target of a project. A rename within a bundle is likelier than a move. */
export function successionsIn(bundles: readonly Sides[]): Succession[] {
  const whole = bundles.filter(({ before, after }) => !before?.source.incomplete && !after?.source.incomplete);
  const matching = new Matching(
    new Set(whole.flatMap(({ before, after }) => onlyIn(before, after))),
    new Set(whole.flatMap(({ before, after }) => onlyIn(after, before))),
  );
  matching.matchAll([content, name, tasks], (one) => !isMove(one));
  matching.matchAll([keys, content, name, tasks], (one) => isMove(one) && canBind(one));
  return matching.successions;
}
