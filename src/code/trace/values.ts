import type { CodePlace } from '../program';
import type { Lazy } from '../python/engine/iterators';
import type { Frame } from '../python/engine/run';
import type { Suite } from '../python/syntax/tree';
import { HOLE, isExact, isWhole, sharedText } from './text';

/** What an entry is found by. In a dictionary, `HOLE` stands for all keys that are not known. */
export type Key = string | number;

/** Anything whose entries may change. Only `Paths` changes them, so that a branch can be undone. */
export interface Holder<Kind extends string = string> {
  readonly kind: Kind;
  readonly entries: Map<Key, PyValue>;
  /** When it was made. What one round of a loop makes is not there when the next one starts. */
  readonly born: number;
  /** No code can get at it any more, so what it holds need not be joined. */
  isGone?: boolean;
  /** Set for `globals()`: whether a key that it lacks may be there all the same. */
  readonly mayHave?: (key: Key) => boolean;
  /** Set for a list that is written as a tuple, and that `+=` therefore leaves alone. */
  readonly isTuple?: boolean;
  /** Set for a list that stands for a generator or a view. */
  readonly lazy?: Lazy;
}

/** A list, a tuple or a set, with its items by position, or a dictionary. */
export type Collection = Holder<'list'> | Holder<'dict'>;

/** The variables of a module or of one call. */
export interface Scope extends Holder<'scope'> {
  readonly parent?: Scope;
  /** A function that was made in it, or `locals()`, may outlive it. */
  isKept?: boolean;
  /** Set for a package: where its modules are. */
  readonly folder?: string;
  /** It is that of a file which is imported. */
  readonly isModule?: boolean;
}

/** What a call is given. */
export interface Args {
  readonly positional: readonly PyValue[];
  readonly named: ReadonlyMap<string, PyValue>;
  /** It may be given more. */
  readonly isOpen?: boolean;
  /** The keywords that may not be given after all. */
  readonly unsure?: ReadonlySet<string>;
}

/** A function of the code that is read. */
export interface Closure {
  readonly kind: 'function';
  readonly name: string;
  readonly parameters: readonly { name: string; stars: string; fallback?: PyValue; isPositional?: boolean }[];
  readonly body: Suite;
  readonly place: CodePlace;
  readonly isGenerator: boolean;
  readonly frame: Frame;
  /** The decorator that changes how it is bound, such as `property`. */
  readonly binding?: string;
  /** The arguments that it already has, such as `self`. */
  readonly bound?: Args;
  /** Set if it keeps its results, as under `functools.cache`. */
  readonly results?: Holder;
  /** Set for a generator that a `for` or a `with` calls: runs their body at each `yield`. */
  readonly consume?: (item: PyValue) => void;
}

/** A class of the code that is read. */
export interface Class extends Holder<'class'> {
  readonly name: string;
  readonly bases: readonly PyValue[];
  /** The names that have annotations, which a data class takes as arguments. */
  readonly fields: string[];
  /** Set by `@dataclass`: whether that gives it an `__init__`. */
  dataClass?: { readonly hasInit: boolean };
}

/** An object of such a class, or a plain namespace. */
export interface Instance extends Holder<'instance'> {
  readonly of?: Class;
}

/** Something of a library, with the steps that led to it, as in `spark.read.format("csv")`. */
export interface Outside {
  readonly kind: 'outside';
  /** The dotted name up to the first call. Empty if nothing is known. */
  readonly origin: string;
  readonly name: string;
  readonly owner?: Outside;
  /** Set if this is what the call of `name` gave. */
  readonly args?: Args;
  /** Some step on the way was a call. */
  readonly isMade?: boolean;
}

/** What is known of a Python value. A text may have holes, and also stands for a `Path`. */
export type PyValue =
  | string
  | number
  | boolean
  | null
  | Collection
  | Scope
  | Closure
  | Class
  | Instance
  | Outside
  | { readonly kind: 'method'; readonly self: string | Collection; readonly name: string }
  | { readonly kind: 'super'; readonly self: PyValue; readonly bases: readonly PyValue[] }
  | { readonly kind: 'either'; readonly options: readonly PyValue[] }
  /** An entry that may be missing, or be there many times. */
  | { readonly kind: 'maybe'; readonly value: PyValue };

type Compound = Extract<PyValue, object>;

/** Data of which nothing is known. */
export const UNKNOWN: Outside = { kind: 'outside', origin: '', name: '', isMade: true };
/** The arguments of a call that has none. */
export const NO_ARGS: Args = { positional: [], named: new Map() };
/** The arguments of a call that cannot be seen. */
export const ANY_ARGS: Args = { ...NO_ARGS, isOpen: true };

const MAX_OPTIONS = 32;
const MAX_CHAIN = 100;
const MAX_ORIGIN = 300;

let clock = 0;

/** A number that is larger each time. */
export const tick = (): number => ++clock;

/** A new holder. */
export const holderOf = <Kind extends string>(kind: Kind, entries = new Map<Key, PyValue>()): Holder<Kind> => ({
  kind,
  entries,
  born: tick(),
});

/** Whether a value is of one of these kinds. */
export function is<Kind extends Compound['kind']>(
  value: PyValue | undefined,
  ...kinds: Kind[]
): value is Extract<Compound, { kind: Kind }> {
  return typeof value === 'object' && value !== null && (kinds as string[]).includes(value.kind);
}

/** What an import of this dotted name gives, if it is not the project's. */
export const outside = (origin: string): Outside => ({ kind: 'outside', origin, name: origin.replace(/.*\./, '') });

/** An attribute of something of a library. */
export function memberOf(owner: Outside, name: string): Outside {
  const { origin, isMade } = owner;
  return {
    kind: 'outside',
    origin: isMade || origin.length > MAX_ORIGIN ? origin : `${origin}.${name}`,
    name,
    owner,
    isMade,
  };
}

/** What the call of something of a library gives, where no more is known. */
export const resultOf = ({ origin, name, owner }: Outside, args: Args): Outside => ({
  kind: 'outside',
  origin,
  name,
  owner,
  args,
  isMade: true,
});

/** The arguments of a call that has no keywords. */
export const argsOf = (...positional: PyValue[]): Args => ({ positional, named: NO_ARGS.named });

/** Something that was got from `owner` in a way that does not matter. */
export const partOf = (owner: Outside): Outside => ({
  kind: 'outside',
  origin: owner.origin,
  name: '',
  owner,
  isMade: true,
});

/** The steps that led to something, last first. */
export function chainOf(last: Outside): Outside[] {
  const chain = [last];
  for (let step = last.owner; step && chain.length < MAX_CHAIN; step = step.owner) chain.push(step);
  return chain;
}

/** A new list. */
export const listOf = (items: readonly PyValue[]): Holder<'list'> => holderOf('list', new Map(items.entries()));
/** A new dictionary. */
export const dictOf = (entries: Iterable<[Key, PyValue]>): Holder<'dict'> => holderOf('dict', new Map(entries));
/** The keywords of a call, as `**` collects them. */
export function keywordsOf({ named, unsure, isOpen }: Args): Holder<'dict'> {
  const keywords = dictOf(isOpen ? [[HOLE, maybe(UNKNOWN)]] : []);
  for (const [name, value] of named) keywords.entries.set(name, unsure?.has(name) ? maybe(value) : value);
  return keywords;
}
/** A new object, of a class or of none. */
export const instanceOf = (of?: Class, entries: Iterable<[Key, PyValue]> = []): Instance => ({
  ...holderOf('instance', new Map(entries)),
  of,
});
/** The dictionary through which code sees, and changes, the entries of something. */
export const asDict = ({ entries, born }: Holder): Holder<'dict'> => ({ kind: 'dict', entries, born });
/** A new scope. */
export const scopeIn = (parent?: Scope, entries = new Map<Key, PyValue>()): Scope => ({
  kind: 'scope',
  entries,
  born: tick(),
  parent,
});
/** An entry that may be missing. */
export const maybe = (value: PyValue): PyValue => (is(value, 'maybe') ? value : { kind: 'maybe', value });
/** An entry's value, given that it is there. */
export const present = (value: PyValue): PyValue => (is(value, 'maybe') ? value.value : value);
/** Whether each of some entries is sure to be there once. */
export const areSure = (entries: readonly PyValue[]): boolean => !entries.some((one) => is(one, 'maybe'));
/** The values that something may be. */
export const optionsOf = (value: PyValue): readonly PyValue[] => (is(value, 'either') ? value.options : [value]);
/** The key under which a dictionary keeps a value. */
export const keyOf = (value: PyValue | undefined): Key => (isExact(value) || typeof value === 'number' ? value : HOLE);
/** A value, which may be `None`, or else `fallback`. */
export const orElse = (value: PyValue | undefined, fallback: PyValue): PyValue =>
  value === undefined ? fallback : value;

/** All the arguments that are known, whether by position or by keyword. */
export const allArguments = ({ positional, named }: Args): readonly PyValue[] =>
  named.size ? [...positional, ...named.values()] : positional;

/** The first argument by position. Unknown if there is none. */
export const firstArgument = ({ positional: [value = UNKNOWN] }: Args): PyValue => value;

/** The argument at a position or under one of some names. Unset if it is sure not to be given. */
export function argumentAt(
  { positional, named, isOpen }: Args,
  position: number,
  ...names: string[]
): PyValue | undefined {
  if (position >= 0 && position < positional.length) return positional[position];
  const name = names.find((one) => named.has(one));
  return name === undefined ? (isOpen ? UNKNOWN : undefined) : named.get(name);
}

/** What `str()` gives. */
export function textOf(value: PyValue | undefined): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  return value === true ? 'True' : value === false ? 'False' : HOLE;
}

/** What a loop over a value meets. */
export function itemsIn(value: PyValue): PyValue[] {
  if (is(value, 'list')) return [...value.entries.values()];
  if (is(value, 'dict')) return Array.from(value.entries, ([key, one]) => (is(one, 'maybe') ? maybe(key) : key));
  if (is(value, 'either')) return [maybe(joinAll(value.options.flatMap(itemsIn).map(present)))];
  return [maybe(is(value, 'outside') ? partOf(value) : UNKNOWN)];
}

/** How much work it may take to pass over a value once, in the steps of `Paths`. */
export function weightOf(value: PyValue | undefined): number {
  if (typeof value === 'string') return value.length / 200;
  if (typeof value !== 'object' || value === null) return 0;
  if (value.kind === 'list' || value.kind === 'dict') return value.entries.size / 20;
  if (value.kind === 'function') return (value.bound?.positional.length ?? 0) / 20;
  if (value.kind === 'either') return value.options.reduce((sum: number, one) => sum + weightOf(one), 0);
  return value.kind === 'maybe' ? weightOf(value.value) : 0;
}

/** A class may say when its objects are false, or inherit that. */
const mayBeFalse = (of?: Class): boolean =>
  !!of && (of.bases.length > 0 || of.entries.has('__len__') || of.entries.has('__bool__'));

/** Whether something is the session of Spark or `dbutils`, which code often tests for although they are always there. */
function isSession(value: PyValue): boolean {
  if (!is(value, 'outside')) return false;
  if (value.args) return /^(?:DBUtils|getOrCreate)$/.test(value.name);
  return !value.isMade && /^(?:dbutils|pyspark\.spark|databricks\.sdk\.runtime\.(?:dbutils|spark))$/.test(value.origin);
}

/** What `bool()` gives, if that is known. */
export function truthOf(value: PyValue): boolean | undefined {
  if (typeof value === 'string') return value.replaceAll(HOLE, '').trim() ? true : isWhole(value) ? !!value : undefined;
  if (typeof value !== 'object' || value === null || isSession(value)) return !!value;
  if (is(value, 'either')) return value.options.map(truthOf).reduce((a, b) => (a === b ? a : undefined));
  if (is(value, 'list', 'dict')) {
    for (const entry of value.entries.values()) if (!is(entry, 'maybe')) return true;
    return value.entries.size ? undefined : false;
  }
  return is(value, 'outside') || (is(value, 'instance') && mayBeFalse(value.of)) ? undefined : true;
}

const isPlain = (value: PyValue): boolean => isExact(value) || typeof value === 'number' || typeof value === 'boolean';

/** What `==` gives, if that is known. */
export function areEqual(one: PyValue, other: PyValue): boolean | undefined {
  if (other === null && optionsOf(one).every(isSession)) return false;
  if ([one, other].some((value) => is(value, 'outside', 'either', 'maybe') || value === HOLE)) return undefined;
  if (one === null || other === null) return one === other;
  if (one === other) return typeof one !== 'string' || isWhole(one) || undefined;
  if (typeof one !== 'string' && typeof other !== 'string' && [one, other].every(isPlain))
    return Number(one) === Number(other);
  return isPlain(one) && isPlain(other) ? false : undefined;
}

/** Whether something of a library is data. An attribute may be a method, whose name counts when it is called. */
const isResult = (value: PyValue): value is Outside =>
  is(value, 'outside') && !!value.isMade && (!!value.args || !value.name);

function sharedStart(one: Outside, other: Outside): Outside {
  if (one === UNKNOWN && other.origin === '') return UNKNOWN;
  const steps = chainOf(one);
  const shared = chainOf(other).find((step) => steps.includes(step));
  if (shared) return partOf(shared);
  const isKin = one.origin === other.origin || one.origin.split('.', 1)[0] === other.origin.split('.', 1)[0];
  return isKin ? { kind: 'outside', origin: one.origin, name: '', isMade: true } : UNKNOWN;
}

/** What is known of a value that is one of two. */
export function join(one: PyValue, other: PyValue): PyValue {
  if (one === other) return one;
  if (is(one, 'maybe') || is(other, 'maybe')) return maybe(join(present(one), present(other)));
  if (typeof one === 'string' && typeof other === 'string') return sharedText(one, other);
  if (isResult(one) && isResult(other)) return sharedStart(one, other);
  if (is(one, 'either') && one.options.includes(other)) return one;
  const all = [...new Set([...optionsOf(one), ...optionsOf(other)])];
  const results = all.filter(isResult);
  const options =
    results.length > 1 ? [...all.filter((option) => !isResult(option)), results.reduce(sharedStart)] : all;
  if (options.length === 1) return options[0];
  if (options.length <= MAX_OPTIONS) return { kind: 'either', options };
  const isCode = (value: PyValue): boolean => is(value, 'function', 'class', 'instance', 'scope');
  return options.some(isCode) ? outside('one of many objects') : UNKNOWN;
}

/** The same for any number of values. */
export const joinAll = (values: readonly PyValue[]): PyValue => (values.length ? values.reduce(join) : UNKNOWN);
