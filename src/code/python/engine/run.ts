import type { CodePlace, Program } from '../../program';
import type { CodeInSight } from '../../questions';
import { type Junction, Paths } from '../../trace/paths';
import { Recorder } from '../../trace/recorder';
import { type Inputs, SparkSession } from '../../trace/session';
import { HOLE } from '../../trace/text';
import {
  ANY_ARGS,
  type Args,
  type Class,
  type Holder,
  holderOf,
  is,
  joinAll,
  type Key,
  listOf,
  maybe,
  type Outside,
  type PyValue,
  present,
  type Scope,
} from '../../trace/values';
import type { Expression, Suite } from '../syntax/tree';
import type { Libraries } from './library';

/** Where the code of a task is. */
export interface Project {
  readonly code: CodeInSight;
  /** No file outside this folder is looked at. */
  readonly top: string;
  /** The folder in the workspace, with sealed parts and no last slash, that a folder on the disk is uploaded to. */
  readonly uploaded?: { readonly folder: string; readonly root: string };
  /** Where modules are looked for, besides the folders around the file that imports them. */
  readonly folders: readonly string[];
  /** Where else a package of this name may be. It is asked only if none of those has it. */
  readonly elsewhere?: (name: string) => readonly string[];
}

/** Statements, expressions and calls contain each other. Where an import would close a circle, they go through this. */
export interface Interpreter {
  execute(suite: Suite, frame: Frame): void;
  evaluate(node: Expression, frame: Frame): PyValue;
  call(run: Run, callee: PyValue, args: Args): PyValue;
  readonly libraries: Libraries;
}

/** A call of a function that has not ended. */
export interface Entered {
  /** Where the function was made, which tells it from others with the same body. */
  readonly frame: Frame;
  readonly given: ReadonlyMap<Key, PyValue>;
}

/** The reading of one task or pipeline. */
export class Run {
  readonly recorder = new Recorder();
  readonly paths = new Paths();
  session: SparkSession;
  /** The folder of the notebook or script that was started. */
  folder = '';
  /** The project's modules that have been loaded, by their file or folder. */
  readonly modules = new Map<string, Scope>();
  /** What the code has put on `sys.path`, and the project's own folders. A hole stands for those that are not known. */
  readonly folders: Set<string>;
  /** The functions and notebooks that have been entered and not yet left. */
  readonly stack: (Program | Entered)[] = [];
  /** Where an error goes, innermost last. */
  readonly handlers: Junction[] = [];
  /** The last `raise`, or failing exit, that no undecided branch is around. */
  failure?: CodePlace;
  /** How many things that may fail have been done. */
  risks = 0;
  /** What libraries do once the file has run, such as to call the functions of a pipeline's datasets. */
  readonly later: (() => void)[] = [];
  /** The command line as it came. */
  readonly argv: Holder<'list'>;
  /** What libraries keep, and code may change: `sys.argv`, the environment. Each starts its keys with a word of its own. */
  readonly system: Holder = holderOf('session');
  /** The objects of libraries that were handed to code which cannot be seen. */
  readonly escaped = new WeakSet<Outside>();
  /** The lists, dictionaries and objects that have gone into each container of a library, and whether code has changed one there. */
  readonly contents = new WeakMap<Outside, { readonly items: Set<PyValue>; areChanged: boolean }>();
  /** The classes whose methods are being looked into, since a library may call them. */
  readonly probed = new Set<Class>();
  /** The classes of which there are objects, by the names of their methods. */
  readonly classesWith = new Map<Key, Set<Class>>();

  constructor(
    readonly project: Project,
    inputs: Inputs,
    readonly interpreter: Interpreter,
  ) {
    this.session = new SparkSession(inputs, this.recorder, this.paths);
    this.folders = new Set(project.folders);
    this.argv = listOf([HOLE, ...(inputs.argv ?? [maybe(HOLE)])]);
  }

  /** Follows a call, unless the path has ended. */
  call(callee: PyValue, args: Args): PyValue {
    return this.interpreter.call(this, callee, args);
  }

  /** Follows a call that a library makes at some time, and whose failure does not end the caller. */
  callBack(callee: PyValue, args: Args): void {
    const [failure, risks] = [this.paths.junction(), this.risks];
    this.handlers.push(failure);
    this.paths.perhaps(() => this.call(callee, args));
    this.handlers.pop();
    if (this.risks > risks) this.paths.resume(failure);
  }

  /** Looks into a function that may be called any number of times, or never. */
  probeCall(callee: PyValue, args = ANY_ARGS): void {
    this.recorder.probe(() => this.paths.repeat(() => this.callBack(callee, args)));
  }

  /** Looks into it once more when the file has run, since what it depends on may have changed by the time it is called. */
  probeLater(callee: PyValue, args = ANY_ARGS): void {
    if (!this.recorder.probing) this.later.push(() => this.probeCall(callee, args));
  }

  /** Takes each of some branches, since it is not known which one runs. Gives what is known of their result. */
  oneOf(branches: readonly (() => PyValue | undefined)[]): PyValue {
    const values: PyValue[] = [];
    const take = (branch: () => PyValue | undefined) => (): void => {
      const value = branch();
      if (value !== undefined && this.paths.isAlive) values.push(value);
    };
    this.recorder.guarded(() => this.paths.fork(branches.map(take)));
    return joinAll(values);
  }

  /** Takes a branch that may be skipped. */
  perhaps(branch: () => void): void {
    this.recorder.guarded(() => this.paths.perhaps(branch));
  }

  /** Runs `body` for each item. Neighbours that may be missing, or be there many times, may also come in any order. */
  forEach(items: readonly PyValue[], body: (item: PyValue) => void): void {
    const { paths } = this;
    for (let index = 0; index < items.length && paths.isAlive; ) {
      const start = index;
      while (is(items[index], 'maybe')) index++;
      paths.spend(1);
      if (index === start) body(items[index++]);
      else this.inAnyOrder(items.slice(start, index), body);
    }
  }

  /** Runs `body` any number of times for each item. */
  private inAnyOrder(items: readonly PyValue[], body: (item: PyValue) => void): void {
    const { paths } = this;
    const take = (item: PyValue): void => paths.nested(() => body(present(item)));
    paths.repeat(() => {
      if (items.length === 1) take(items[0]);
      else for (const item of items) paths.perhaps(() => take(item));
    });
  }

  /** Ends the path with an error. */
  raise(): void {
    this.risks++;
    if (this.paths.isAlive && !this.paths.undecided) this.failure = this.recorder.place;
    this.paths.leave(this.handlers.at(-1));
  }
}

/** Where a piece of Python runs. */
export interface Frame {
  readonly run: Run;
  readonly scope: Scope;
  /** The line of a place in the cell. */
  readonly placeAt: (offset: number) => CodePlace;
  /** Set in a function. */
  readonly call?: {
    readonly end: Junction;
    readonly returned: PyValue[];
    /** Takes what a generator yields. */
    readonly give: (entry: PyValue) => void;
    /** Its first argument. */
    readonly self?: PyValue;
  };
  /** Set in a function or a class: the scope of each name in a `global` or `nonlocal`. */
  readonly outer?: Map<string, Scope>;
  /** Set in the body of a class, and in its methods. */
  readonly owner?: Class;
  /** Set in a comprehension: where `:=` binds. */
  readonly around?: Frame;
  /** Set in a loop: where `break` and `continue` go. */
  readonly loop?: { readonly end: Junction; readonly next: Junction };
}

/** `evaluate`, for the files that `expressions.ts` itself imports. */
export const evaluatePart = (node: Expression, frame: Frame): PyValue => frame.run.interpreter.evaluate(node, frame);
