import { isUtf8 } from 'node:buffer';
import { basename, extname, join } from 'node:path';
import { type Files, filesBelow } from '../base/files';
import { sha256 } from '../base/hash';
import { compareText } from '../base/json';
import { memoByText } from '../base/memo';
import { quoted } from '../base/wording';
import { cellsOf, NOTEBOOK_EXTENSIONS } from './cells';
import { Program } from './program';

const MIB = 2 ** 20;
/** A larger file is not read. A Jupyter notebook holds its outputs too. `docs/code.md` states both. */
const MAX_MIB = { code: 1, jupyter: 10 };

/** What a file gives, or why it gives nothing although it is there. */
interface Content<T> {
  readonly value?: T;
  readonly problem?: string;
}

function decoded(bytes: Buffer): Content<string> {
  if (!isUtf8(bytes)) return { problem: 'is not UTF-8' };
  return { value: new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') };
}

function parsed(file: string, text: string, isMarked: boolean): Content<Program> {
  const found = cellsOf(file, text, isMarked);
  if (!found) return { problem: 'is not a Jupyter notebook' };
  const length = found.cells.reduce((sum, cell) => sum + cell.text.length, 0);
  if (length > MAX_MIB.code * MIB) return { problem: `has more than ${MAX_MIB.code} MiB of code` };
  return { value: new Program(file, found) };
}

/** The latest programs of each file, by a hash of what they were made from. Two serve a check beside a git revision. */
const recentPrograms = memoByText((_file) => new Map<string, Content<Program>>());
const KEPT_VERSIONS = 2;

/** One program for one text, so that what is worked out from it serves the next run of a watch too. */
function programOf(file: string, text: string, isMarked: boolean): Content<Program> {
  const [recent, key] = [recentPrograms(file), `${isMarked} ${sha256(text).toString('hex')}`];
  const program = recent.get(key) ?? parsed(file, text, isMarked);
  recent.delete(key);
  recent.set(key, program);
  for (const old of [...recent.keys()].slice(0, -KEPT_VERSIONS)) recent.delete(old);
  return program;
}

/** The code among some files. Each is read once, when it is first asked for, and nothing is ever run. */
export class CodeBase {
  private readonly texts = memoByText((file) => this.read(file, MAX_MIB.code));
  private readonly programs = memoByText((file) => this.readProgram(file));

  /** A file's text, with `\n` for each line break. Unset if it is missing, too large or not UTF-8. */
  readonly text = (file: string): string | undefined => this.texts(file).value;

  /** Unset for a file that cannot be read, or is no code. */
  readonly program = (file: string): Program | undefined => this.programs(file).value;

  /** Why a file of code that is there has no program, in words that follow its name: `is not UTF-8`. */
  readonly whyUnread = (file: string): string | undefined => this.programs(file).problem;

  /** The files at or below a path, in order. */
  readonly filesBelow = memoByText((start) =>
    Array.from(filesBelow(this.files, start), (path) => join(start, path)).sort(compareText),
  );

  readonly isFile = memoByText((path) => this.files.kindOf(path) === 'file');

  /** The names in a folder, in order. */
  readonly namesIn = memoByText((folder) => [...this.files.list(folder)].sort(compareText));

  constructor(
    readonly files: Files,
    /** Whether a file is a notebook although its first line is not exactly the header. */
    private readonly isMarked: (file: string) => boolean = () => false,
  ) {}

  /** The files that a notebook's name in the workspace, which has no extension, may come from. */
  namesakesOf(name: string): string[] {
    return [...NOTEBOOK_EXTENSIONS, '.R'].map((extension) => name + extension).filter((file) => this.isFile(file));
  }

  /** The notebook with that name, if it is there and can be read. */
  notebookNamed(name: string): Program | undefined {
    return this.namesakesOf(name)
      .map(this.program)
      .find((program) => program?.isNotebook);
  }

  /** The file that a notebook's path stands for, with or without its extension, whether or not it can be read. */
  fileOfNotebook(path: string): string {
    if (this.program(path)) return path;
    return this.notebookNamed(path)?.file ?? this.namesakesOf(path).find(this.whyUnread) ?? path;
  }

  private readProgram(file: string): Content<Program> {
    const extension = extname(file).toLowerCase();
    if (!NOTEBOOK_EXTENSIONS.includes(extension)) return {};
    // The text of a Jupyter notebook is mostly output, and is not kept.
    const { value: text, problem } = extension === '.ipynb' ? this.read(file, MAX_MIB.jupyter) : this.texts(file);
    return text === undefined ? { problem } : programOf(file, text, extension !== '.ipynb' && this.isMarked(file));
  }

  private read(file: string, mostMib: number): Content<string> {
    if (!this.isFile(file)) return {};
    try {
      const bytes = this.files.read(file, mostMib * MIB + 1);
      return bytes.length > mostMib * MIB ? { problem: `is larger than ${mostMib} MiB` } : decoded(bytes);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return { problem: `cannot be opened${code ? ` (${code})` : ''}` };
    }
  }
}

/** A clause that says why a file of code which is there cannot be read. Unset if it can, or is not there. */
export function unreadReason(code: Pick<CodeBase, 'whyUnread'>, file: string): string | undefined {
  const problem = code.whyUnread(file);
  return problem && `${quoted(basename(file))} ${problem}`;
}
