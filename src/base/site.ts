import { isAbsolute, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { displayPath } from './files';
import { PACKAGE_ROOT } from './installation';

/** A place in a user's file. The path is absolute. */
export interface Site {
  readonly file?: string;
  readonly line?: number;
  /** Only YAML has a column and an end. */
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
}

/** `jobs/orders.ts:14`. */
export function describeSite(site: Site | undefined): string {
  return site?.file ? `${displayPath(site.file)}:${site.line}` : 'another place';
}

/** A site as it is shown: the file from the working directory, and the line. Unset without a file. */
export function locationOf(site: Site | undefined): { file: string; line: number } | undefined {
  return site?.file ? { file: displayPath(site.file), line: site.line ?? 1 } : undefined;
}

const LIBRARY = ['dist', 'lib'].map((folder) => join(PACKAGE_ROOT, folder) + sep);
const isInLibrary = (file: string): boolean => LIBRARY.some((folder) => file.startsWith(folder));

/** Whether a file is the user's own: not in this library, a package or Node itself. */
function isUsersFile(file: string): boolean {
  return isAbsolute(file) && !isInLibrary(file) && !/[\\/]node_modules[\\/]/.test(file);
}

function firstFrame(stack: string | undefined, isWanted: (file: string) => boolean): Site {
  for (const [, inParentheses, bare, line] of (stack ?? '').matchAll(
    /^\s+at (?:[^(\n]*\((.+)(?=:\d+:\d+\)$)|(?:async )?(.+)):(\d+):\d+\)?$/gm,
  )) {
    const path = inParentheses ?? bare;
    const file = path.startsWith('file:') ? fileURLToPath(path) : path;
    if (isWanted(file)) return { file, line: Number(line) };
  }
  return {};
}

/** The first frame of a stack that is in the user's own code. */
export function userFrame(stack: string | undefined): Site {
  return firstFrame(stack, isUsersFile);
}

/** The file that called `callee`, which may be in an installed package. Throws if there is none, as in a REPL. */
export function callingFile(callee: object, name: string): string {
  const { file } = firstFrame(new CallSite(callee).stack, (one) => isAbsolute(one) && !isInLibrary(one));
  if (!file) throw new Error(`${name} cannot tell which file called it; give an absolute path instead`);
  return file;
}

const CALL_SITE = Symbol.for('lakeflow-cdk.CallSite');

/** Whether a value is a {@link CallSite} of any installed copy of the library. */
export function isCallSite(value: object): value is Site {
  return CALL_SITE in value;
}

/** The user's line that called `callee`. The stack is only turned into text if a finding needs it. */
export class CallSite implements Site {
  declare readonly stack?: string;
  private frame?: Site;

  /** Each frame costs time. The default reaches the user's line from inside a package of constructs. */
  constructor(callee: object, frames = 8) {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = frames;
    Error.captureStackTrace(this, callee as () => void);
    Error.stackTraceLimit = limit;
  }

  get file(): string | undefined {
    this.frame ??= userFrame(this.stack);
    return this.frame.file;
  }

  get line(): number | undefined {
    return this.file === undefined ? undefined : this.frame?.line;
  }
}
Object.defineProperty(CallSite.prototype, CALL_SITE, { value: true });
