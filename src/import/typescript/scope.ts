import { basename } from 'node:path';
import { equal, groupBy, isContainer, type Json, keysOf, toJsonText } from '../../base/json';
import type { BundleSource } from '../../model/bundle';
import type { Flaws } from '../../model/findings';
import { droppedKeys, type Origin, originAt, originOf } from '../../model/origins';
import { syntaxAt } from '../../model/read/yaml/syntax';
import type { Type } from '../../schema/types';
import { type Code, type CodeMember, Constant, callCode, library, optional, text } from './code';

/** Something in each target that has it, by the target's name. */
export type Each<T = Json | undefined> = ReadonlyMap<string, T>;

export function mapEach<T, U>(each: Each<T>, change: (value: T, target: string) => U): Each<U> {
  return new Map([...each].map(([target, value]) => [target, change(value, target)]));
}

/** The targets in which `each` has a value. */
export function whereSet<T>(each: Each<T | undefined>): Each<T> {
  return new Map([...each].filter((entry): entry is [string, T] => entry[1] !== undefined));
}

/** A reminder of each value inside `value` that the CLI drops. It would otherwise be lost with the YAML. */
function droppedIn(value: unknown, flaws: Flaws): string[] {
  if (!isContainer(value)) return [];
  const own = droppedKeys(value).flatMap((key) => {
    const origin = originAt(value, key) as Origin;
    const flaw = flaws.get(origin);
    const dropped = flaw?.cause === 'reported' ? flaw.dropped : undefined;
    return dropped === undefined
      ? []
      : `TODO: the CLI drops this, from ${basename(origin.site.file ?? '')}:${origin.site.line}: ${key}: ${toJsonText(dropped, 0)}`;
  });
  return [...own, ...Object.values(value).flatMap((child) => droppedIn(child, flaws))];
}

/** A variable that has been declared in the code. */
export interface KnownVariable {
  readonly constant: Constant;
  readonly values: readonly Json[];
  /** The type that its declaration states, for a complex one. */
  readonly type?: Type;
  /** The path of one of its fields as the code spells it, if `.field()` can reach it. */
  spell(path: readonly (string | number)[]): (string | number)[] | undefined;
}

/** A comment of the YAML that the code has been given, with the place of the entry that it was on. */
export interface Carried {
  readonly file?: string;
  readonly line: number;
  readonly comment: string;
}

/** What the code generated so far has declared, and what the summary has to say about it. */
export class CodeScope {
  readonly targetNames: readonly string[];
  readonly bundle = new Constant(['bundle']);
  readonly targets = new Map<string, Constant>();
  readonly variables = new Map<string, KnownVariable>();
  /** By `type.key`. */
  readonly resources = new Map<string, Constant>();
  /** The job whose tasks are being written, with the tasks declared so far. */
  job?: { readonly constant: Constant; readonly tasks: Map<string, Constant> };
  /** Each use of an escape hatch, as a place and a reason. */
  readonly hatches = new Set<string>();
  readonly notes: string[] = [];
  readonly carried: Carried[] = [];
  /** The construct being written, as the summary names it. */
  place = 'the bundle';
  private readonly told = new Set<string>();

  constructor(readonly source: BundleSource) {
    this.targetNames = source.targets.map(({ name }) => name);
  }

  note(note: string): void {
    if (!this.notes.includes(note)) this.notes.push(note);
  }

  hatch(reason: string): void {
    this.hatches.add(`${this.place}: ${reason}`);
  }

  /** One expression for values that may differ between targets. */
  choose<T>(
    each: Each<T>,
    write: (value: T, target: string) => Code,
    same: (a: T, b: T) => boolean = (a, b) => equal(a as Json, b as Json),
  ): Code {
    const entries = [...each];
    const groups = [...groupBy(entries, ([, value]) => entries.findIndex(([, other]) => same(value, other))).values()];
    const code = ([target, value]: [string, T]): Code => write(value, target);
    if (groups.length === 1) return code(entries[0]);
    const largest = groups.reduce((a, b) => (b.length >= a.length ? b : a));
    const fallback = largest.length > 1 || entries.length < this.targetNames.length ? largest : [];
    const others = entries.filter((entry) => !fallback.includes(entry));
    const named = { members: others.map((entry) => ({ key: entry[0], value: code(entry) })) };
    const otherwise = fallback.length ? [{ members: [{ key: 'otherwise', value: code(fallback[0]) }] }] : [];
    return callCode(library('perTarget'), named, ...otherwise);
  }

  /** The same for values that are code already. */
  chooseCode(each: Each<Code | undefined>): Code {
    return this.choose(each, (code) => code ?? 'undefined', Object.is);
  }

  /** The `onlyIn` member for something that exists in `each`, inside something that exists in `outer` targets. */
  onlyIn(each: Each<unknown>, outer: number): CodeMember[] {
    const items = [...each.keys()].map((name) => this.targets.get(name) ?? text(name));
    return optional('onlyIn', each.size < outer && { items });
  }

  private take(origins: readonly (Origin | undefined)[]): string | undefined {
    const comments = origins.flatMap((origin) => {
      const id = `${origin?.site.file}:${origin?.site.line}`;
      const { comment } = syntaxAt(origin);
      if (!comment || this.told.has(id)) return [];
      this.told.add(id);
      this.carried.push({ file: origin?.site.file, line: origin?.site.line ?? 0, comment });
      return comment;
    });
    return comments.length ? comments.join('\n') : undefined;
  }

  /** The YAML comment on one field, unless it has been carried over already. */
  commentAt(holders: Iterable<unknown>, key: string): string | undefined {
    return this.take([...holders].map((holder) => originAt(holder, key)));
  }

  /** The YAML comments on and inside these values that have not been carried over yet, in the order of their lines. */
  commentsIn(given: Iterable<unknown>): string | undefined {
    const values = [...given];
    const collect = (value: unknown): (Origin | undefined)[] =>
      isContainer(value)
        ? [
            originOf(value),
            ...keysOf(value).flatMap((key) => [originAt(value, key), ...collect((value as Record<string, Json>)[key])]),
          ]
        : [];
    const todos = [...new Set(values.flatMap((value) => droppedIn(value, this.source.flaws)))].filter(
      (todo) => !this.told.has(todo),
    );
    for (const todo of todos) this.told.add(todo);
    const comments = this.take(
      values
        .flatMap(collect)
        .filter((origin) => syntaxAt(origin).comment)
        .sort((a, b) => (a?.site.line ?? 0) - (b?.site.line ?? 0)),
    );
    return [...(comments ? [comments] : []), ...todos].join('\n') || undefined;
  }
}

/** Hands out the ids of the constructs in one scope. */
export class Ids {
  private readonly taken = new Set<string>();

  /** `key` itself if it can be an id here, and otherwise one like it. */
  take(key: string, kind: string): string {
    // Whole numbers would be sorted before other children, and the rest are names that every object has.
    const isSafe = (id: string): boolean =>
      /^[^/$]+$/.test(id) && !/^\d+$/.test(id) && !(id in Object.prototype) && !this.taken.has(id);
    const stem = `${key.replace(/[^\w-]+/g, '_')}_${kind}`.replace(/^_+/, '');
    let id = [key, stem].find(isSafe);
    for (let count = 2; !id; count++) id = [`${stem}_${count}`].find(isSafe);
    this.taken.add(id);
    return id;
  }
}

/** `items` with each after those that it needs, and otherwise in the order given. A circle is cut where it closes. */
export function inDependencyOrder<T>(items: readonly T[], needs: (item: T) => readonly T[]): T[] {
  const [ordered, seen] = [[] as T[], new Set<T>()];
  const stack = items.toReversed().map((item) => ({ item, ready: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.ready) ordered.push(top.item);
    else if (!seen.has(top.item)) {
      seen.add(top.item);
      stack.push(
        { item: top.item, ready: true },
        ...needs(top.item)
          .toReversed()
          .map((item) => ({ item, ready: false })),
      );
    }
  }
  return ordered;
}
