import { UsageError } from '../../base/errors';
import { groupBy } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { type ChangeKind, DANGERS, type Danger, isDanger, SCHEDULED, type SubjectKind } from './effect';
import { RECREATING_FIELDS } from './recreating-fields';
import type { ResourceKey } from './sides';

/** What a danger happens to: a resource, or else a target, whose name is the `key`, or a whole bundle. */
interface DangerSubject extends Partial<ResourceKey> {
  readonly member: ResourceKey['member'];
}

interface Allowance {
  /** As the user wrote it. */
  readonly text: string;
  readonly kind: Danger;
  readonly name?: string;
}

function parse(text: string): Allowance {
  const [kind, ...rest] = text.split(':');
  if (!isDanger(kind)) {
    const kinds = Object.keys(DANGERS);
    const hint = didYouMean(kind, kinds, `use ${listed(kinds, 'or', Infinity)}`);
    throw new UsageError(`--allow takes a kind of danger, and ${quoted(kind)} is none; ${hint}`);
  }
  const name = rest.length ? rest.join(':') : undefined;
  if (name === '') throw new UsageError(`--allow ${text} lacks a key; to accept every one, leave out the colon`);
  return { text, kind, name };
}

const IS_OF_KIND: Readonly<Record<SubjectKind, (subject: DangerSubject) => boolean>> = {
  job: ({ section }) => section === 'jobs',
  unit: ({ section }) => section === 'jobs' || section === 'pipelines',
  scheduled: ({ section = '' }) => section === 'jobs' || SCHEDULED.includes(section),
  recreatable: ({ section }) => section !== undefined && RECREATING_FIELDS.get(section)?.length !== 0,
  resource: ({ section }) => section !== undefined,
  target: ({ section, key }) => section === undefined && key !== undefined,
  bundle: ({ key }) => key === undefined,
};

/** The ways to name a subject, from the shortest to the one that fits no other. */
function namesOf({ member: { name: bundle }, section, key }: DangerSubject): string[] {
  if (key === undefined) return [bundle];
  const short = section === undefined ? [key] : [key, `${section}.${key}`];
  return [...short, ...short.map((name) => `${bundle}/${name}`)];
}

/** What to write for each of the subjects that a name fits: the shortest form in which none fits another. */
function choicesFor(name: string, subjects: readonly DangerSubject[]): string[] {
  const all = [...new Map(subjects.map(namesOf).map((names) => [names.at(-1), names])).values()];
  const uses = groupBy(all.flat(), String);
  const meant = all.filter((names) => names.includes(name));
  const forms = (meant[0] ?? []).map((_, form) => meant.map((names) => names[form]));
  return forms.find((names) => names.every((one) => uses.get(one)?.length === 1)) ?? forms.at(-1) ?? [];
}

/** The dangers that the user accepts, each as `kind` or `kind:key`. It keeps track of those that match something. */
export class Allowances {
  private readonly all: readonly Allowance[];
  private readonly matched = new Set<Allowance>();

  /** Throws if one is malformed. */
  constructor(texts: readonly string[] = []) {
    this.all = [...new Set(texts)].map(parse);
  }

  /** Throws if a name fits several of these that its kind of danger can happen to, whether or not it does. */
  requireDistinct(subjects: readonly DangerSubject[], only?: Danger): void {
    for (const { text, kind, name } of this.all) {
      if (name === undefined || kind !== (only ?? kind)) continue;
      const possible = subjects.filter(IS_OF_KIND[DANGERS[kind]]);
      const choices = choicesFor(name, possible).map((choice) => `${kind}:${choice}`);
      const noun = DANGERS[kind] === 'target' ? 'targets' : 'resources';
      if (choices.length > 1)
        throw new UsageError(`--allow ${text} fits several ${noun}; write ${listed(choices, 'or')}`);
    }
  }

  /** Whether a danger is accepted. One that has several subjects has to be for each of them. */
  accepts(kind: ChangeKind, subjects: readonly DangerSubject[]): boolean {
    const ofKind = this.all.filter((one) => one.kind === kind);
    const found = subjects.map((subject) =>
      ofKind.filter(({ name }) => name === undefined || namesOf(subject).includes(name)),
    );
    for (const one of found.flat()) this.matched.add(one);
    return found.length > 0 && found.every(({ length }) => length > 0);
  }

  /** Those that have matched nothing so far. */
  get unmatched(): string[] {
    return this.all.filter((one) => !this.matched.has(one)).map(({ text }) => text);
  }
}
