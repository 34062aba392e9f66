import type { Python } from './python';
import type { NameUse, Position } from './uses';

/** How many functions are followed in one file. Each costs a search of its text. */
const MAX_FUNCTIONS = 100;

/** A test of whether a place runs, unguarded, each time that its file does. */
export type Runs = (position: Position) => boolean;

/** How a file comes to run, if not as a script or a notebook by itself. */
export interface Caller {
  /** It is imported, so `__main__` is another file. */
  readonly imports: boolean;
  /** Whether other code is sure to call a function or method of this name. */
  readonly calls: (name: string) => boolean;
}

/** The caller of a wheel's entry point. Unset without one. */
export function callerOf(entry: string | undefined): Caller | undefined {
  return entry === undefined ? undefined : { imports: true, calls: (name) => name === entry };
}

/** The class of the object that a method is called on, where the object is made in plain sight. */
export function classOfReceiver(python: Python, { path }: NameUse): string | undefined {
  const receiver = path.slice(0, Math.max(0, path.lastIndexOf('.')));
  const bound = /^\w+$/.test(receiver) ? python.uses(receiver).filter(({ role }) => role === 'bound') : [];
  return /^([A-Z]\w*)\([^)]*\)$/.exec(bound.length === 1 ? (bound[0].assigned?.source ?? '') : receiver)?.[1];
}

/** What runs in a file: its top, and the functions that are plainly called from a place that runs. */
export function alwaysRuns(python: Python, caller?: Caller): Runs {
  const known = new Map<string, boolean>();
  const isOwnClass = (name = ''): boolean => !!name && python.uses(name).some(({ role }) => role === 'defined');
  const isOwn = (use: NameUse, name: string): boolean =>
    use.path === name || use.path === `self.${name}` || isOwnClass(classOfReceiver(python, use));

  function isCalled(name: string): boolean {
    if (!known.has(name) && known.size < MAX_FUNCTIONS) {
      known.set(name, false); // A function that only calls itself is not called.
      const [defined, another] = python.uses(name).flatMap(({ definition }) => definition ?? []);
      // A constructor is called by the name of its class.
      const called = (name === '__init__' && defined?.ofClass) || name;
      const isCalledHere = (): boolean => python.calls(called).some((use) => isOwn(use, called) && runs(use));
      known.set(name, !!defined && !another && (caller?.calls(called) || isCalledHere()));
    }
    return known.get(name) ?? false;
  }
  function runs({ within, isGuarded, isInMain }: Position): boolean {
    return !isGuarded && !(caller?.imports && isInMain) && (within === undefined || isCalled(within));
  }
  return runs;
}
