import { Rounds } from './rounds';
import { type Holder, join, type Key, maybe, type PyValue, tick, UNKNOWN, weightOf } from './values';

/** An entry, with a value that it has had. */
interface Past {
  readonly holder: Holder;
  readonly key: Key;
  readonly value: PyValue | undefined;
}

/** The values of the entries that have changed since some point. */
type Changes = Map<Holder, Map<Key, PyValue | undefined>>;

/** A place where paths meet, such as the end of a function or of a loop. */
export interface Junction {
  /** The lengths of the trail, and of what had been undone, when it was made. */
  readonly start: number;
  readonly undoneStart: number;
  readonly arrivals: Changes[];
}

/** Thrown when a task takes more work than it is allowed. */
export class TooMuchWork extends Error {}

const MAX_STEPS = 500_000;
const MAX_DEPTH = 400;
const MAX_ROUNDS = 8;

function changesTo(holder: Holder, changes: Changes): Map<Key, PyValue | undefined> {
  const known = changes.get(holder);
  const own = known ?? new Map<Key, PyValue | undefined>();
  if (!known) changes.set(holder, own);
  return own;
}

function put({ entries }: Holder, key: Key, value: PyValue | undefined): void {
  if (value === undefined) entries.delete(key);
  else entries.set(key, value);
}

/** The settings of the session that have a value from elsewhere on a path that does not set them. */
const PRESET = /^(?:conf |env |sys\.argv$)/;

/** Walks the paths through a program one after another, and joins what they leave. It also bounds the work. */
export class Paths {
  /** False once the path has ended, or has left for a junction. */
  isAlive = true;
  /** How many branches that cannot be decided are around the path. */
  undecided = 0;
  /** What each change on the path has replaced. */
  private readonly trail: Past[] = [];
  /** What entries held on the paths that have been left. */
  private readonly undone: Past[] = [];
  private steps = 0;
  private depth = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new TooMuchWork();
  }

  /** Does one step, which may take further ones. */
  nested<T>(step: () => T): T {
    this.spend(1);
    if (++this.depth > MAX_DEPTH) throw new TooMuchWork();
    const result = step();
    this.depth--;
    return result;
  }

  set(holder: Holder, key: Key, value: PyValue | undefined): void {
    this.spend(1);
    this.trail.push({ holder, key, value: holder.entries.get(key) });
    put(holder, key, value);
  }

  /**
   * Fills a module or a class, which no branch undoes. What that does to older things on an undecided path may or may not
   * have happened on any other.
   */
  forGood({ born }: Holder, action: () => void): void {
    const { start, undoneStart } = this.junction();
    action();
    const ofOlder = this.trail.splice(start).filter(({ holder }) => holder.born < born);
    this.undone.length = undoneStart;
    for (const { holder, key, value: before } of this.undecided ? ofOlder : [])
      put(holder, key, this.joined(holder, key, [before, holder.entries.get(key)]));
  }

  junction(): Junction {
    return { start: this.trail.length, undoneStart: this.undone.length, arrivals: [] };
  }

  /** Notes that the path may go to a junction from here. */
  mayLeave({ start, arrivals }: Junction): void {
    if (!this.isAlive) return;
    const changes: Changes = new Map();
    this.spend((this.trail.length - start) / 8);
    for (let index = start; index < this.trail.length; index++) {
      const { holder, key } = this.trail[index];
      if (!holder.isGone) changesTo(holder, changes).set(key, holder.entries.get(key));
    }
    arrivals.push(changes);
  }

  /** Notes that the path may have gone to a junction at any point since that was made. */
  mayHaveLeft({ start, undoneStart, arrivals }: Junction): void {
    const changes: Changes = new Map();
    const past = [...this.trail.slice(start), ...this.undone.slice(undoneStart).reverse()];
    this.spend(past.length / 8);
    for (const { holder, key, value } of past) {
      if (holder.isGone) continue;
      const own = changesTo(holder, changes);
      const others = own.has(key) ? own.get(key) : holder.entries.get(key);
      own.set(key, this.joined(holder, key, [value, others]));
    }
    arrivals.push(changes);
  }

  /** Goes on with what held at any point since a junction was made, even if the path has ended. */
  resume(junction: Junction): void {
    this.mayHaveLeft(junction);
    this.meet(junction);
  }

  /** Ends the path, at a junction if there is one. */
  leave(junction?: Junction): void {
    if (junction) this.mayLeave(junction);
    this.isAlive = false;
  }

  /** Goes on from a junction, with what holds on each path that got there. */
  meet(junction: Junction): void {
    const { start, arrivals } = junction;
    if (!arrivals.length) return;
    this.mayLeave(junction);
    this.rewind(start);
    const changed = new Map<Holder, Set<Key>>();
    for (const changes of arrivals) {
      for (const [holder, entries] of changes) {
        if (holder.isGone) continue;
        const keys = changed.get(holder) ?? new Set<Key>();
        for (const key of entries.keys()) keys.add(key);
        changed.set(holder, keys);
      }
    }
    for (const [holder, keys] of changed) {
      this.spend((keys.size * arrivals.length) / 8);
      const ofEach = arrivals.map((changes) => changes.get(holder));
      for (const key of keys) {
        const unchanged = holder.entries.get(key);
        const values = ofEach.map((own) => (own?.has(key) ? own.get(key) : unchanged));
        this.set(holder, key, this.joined(holder, key, values));
      }
    }
    this.isAlive = true;
  }

  /** Takes each of some branches, from the same state. */
  fork(branches: readonly (() => void)[]): void {
    if (!this.isAlive) return;
    const end = this.junction();
    this.undecided++;
    for (const branch of branches) {
      this.isAlive = true;
      branch();
      this.leave(end);
      this.rewind(end.start);
    }
    this.undecided--;
    this.meet(end);
  }

  /** Takes a branch that may be skipped. */
  perhaps(branch: () => void): void {
    this.fork([branch, () => {}]);
  }

  /** Takes a branch that may run any number of times: again and again, until a round changes nothing that counts. */
  repeat(branch: () => void): void {
    const rounds = new Rounds(tick(), (steps) => this.spend(steps));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const [start, time] = [this.trail.length, tick()];
      this.perhaps(branch);
      const changes = this.trail.slice(start).filter(({ holder }) => holder.born < time);
      if (!changes.some(({ holder, key, value }) => rounds.isNews(holder, key, value, !round))) return;
    }
    throw new TooMuchWork();
  }

  /** Code cannot ask whether the session has any other setting, so one that some path lacks is simply kept. */
  private joined({ kind }: Holder, key: Key, values: readonly (PyValue | undefined)[]): PyValue | undefined {
    let value: PyValue | undefined;
    let last: PyValue | undefined;
    for (const one of values) {
      if (typeof one === 'string') this.spend(weightOf(one));
      // Most paths leave what the one before has left.
      if (one === undefined || one === last) continue;
      value = value === undefined ? one : join(value, one);
      last = one;
    }
    if (value === undefined || !values.includes(undefined)) return value;
    if (kind !== 'session') return maybe(value);
    return PRESET.test(String(key)) ? join(value, UNKNOWN) : value;
  }

  private rewind(start: number): void {
    while (this.trail.length > start) {
      const { holder, key, value: before } = this.trail.pop() as Past;
      if (holder.isGone) continue;
      this.undone.push({ holder, key, value: holder.entries.get(key) });
      put(holder, key, before);
    }
  }
}
