import { addTo, getIn, type Json, type Path } from '../../base/json';
import { type DataNote, type DataStatement, misspeltAccessIn, type NoteOwner, statementIn } from '../data-notes';
import { type DeadlineNote, deadlineOf, termsIn, termsProblems } from '../deadlines';
import type { Finding } from '../findings';
import { originOfComment } from './comments';
import type { Comment } from './yaml/parse-yaml';
import type { Span } from './yaml/text';

/** A comment that declares tables, folders or a length. */
interface Declared {
  readonly comment: Comment;
  readonly statement: DataStatement;
}

/** An entry of a mapping or a list. `node` is the same each time that an alias repeats it. */
interface OpenEntry {
  readonly node: object;
  readonly path: Path;
  readonly column: number;
}

/** How far a list's item usually stands from its dash. */
const DASH = '- '.length;

function ownerAt(path: Path, document: Json): (NoteOwner & Pick<DataNote, 'target' | 'isRound'>) | undefined {
  const start = path[0] === 'targets' || path[0] === 'environments' ? 2 : 0;
  const [root, section, key, list, index] = path.slice(start);
  if (root !== 'resources' || (section !== 'jobs' && section !== 'pipelines') || key === undefined) return undefined;
  const resource = { section, key: String(key), ...(start ? { target: String(path[1]) } : {}) } as const;
  if (list !== 'tasks' || index === undefined) return resource;
  const task = getIn(document, [...path.slice(0, start + 5), 'task_key']);
  const isRound = path[start + 5] === 'for_each_task' && path[start + 6] === 'task';
  return task === undefined ? undefined : { ...resource, task: String(task), ...(isRound && { isRound }) };
}

/** Finds the job, task or pipeline that each `writes`, `reads` or `takes` comment stands above, beside or inside. */
export class DataComments {
  private readonly declared: readonly Declared[];
  private readonly byNode = new Map<object, Declared[]>();
  private readonly placed: { readonly declared: Declared; readonly path: Path }[] = [];
  /** The latest entry, after those that hold it. */
  private open: OpenEntry[] = [];
  private next = 0;

  constructor(
    private readonly file: string,
    private readonly comments: readonly Comment[],
  ) {
    this.declared = comments.flatMap((comment) => {
      const statement = statementIn(comment.text);
      return statement ? { comment, statement } : [];
    });
  }

  /** Takes note of an entry, in the order of the file. */
  enter(node: object, path: Path, { line, column }: Span): void {
    if (this.next === this.declared.length) return;
    const entry = { node, path: [...path], column: typeof path.at(-1) === 'number' ? column - DASH : column };
    const isFirstChild = path.length > this.open.length;
    for (; this.declared[this.next]?.comment.line <= line; this.next++) {
      const { comment } = this.declared[this.next];
      const isAfterBlock =
        comment.line < line && (comment.trailing || (comment.column > entry.column && !isFirstChild));
      this.place(this.declared[this.next], isAfterBlock ? this.holderOf(comment) : entry);
    }
    this.open = [...this.open.slice(0, path.length - 1), entry];
  }

  /** Takes note of an entry that an alias repeats, and with it the comments in it. */
  repeat(node: object, path: Path): void {
    for (const declared of this.byNode.get(node) ?? []) this.placed.push({ declared, path: [...path] });
  }

  /** What the comments declare, and a finding for each that is about nothing. */
  finish(document: Json): { notes: DataNote[]; findings: Finding[] } {
    for (const declared of this.declared.slice(this.next)) this.place(declared, this.holderOf(declared.comment));
    const used = new Set<Declared>();
    const notes = this.placed.flatMap(({ declared, path }) => {
      const owner = ownerAt(path, document);
      if (!owner) return [];
      used.add(declared);
      return { ...owner, ...declared.statement, origin: originOfComment(declared.comment, this.file) };
    });
    const unused = this.declared.filter((declared) => !used.has(declared));
    const misplaced = unused.map(({ comment, statement: { verb } }) => {
      const message = `this \`${verb}\` comment is on no job, task or pipeline, so it declares nothing`;
      return this.finding(comment, message, 'move it to the line above one');
    });
    const misspelt = this.comments.flatMap((comment) => {
      const meant = misspeltAccessIn(comment.text);
      return meant ? this.finding(comment, 'this comment declares nothing', `did you mean '${meant}'?`) : [];
    });
    return { notes, findings: [...misplaced, ...misspelt] };
  }

  private finding(comment: Comment, message: string, hint: string): Finding {
    return { rule: 'invalid-declaration', message, hint, path: [], origins: [originOfComment(comment, this.file)] };
  }

  /** The entry at whose end a comment stands, going by its indentation. */
  private holderOf({ trailing, column }: Comment): OpenEntry | undefined {
    return this.open.findLast((entry) => trailing || entry.column < column);
  }

  private place(declared: Declared, entry: OpenEntry | undefined): void {
    if (!entry) return;
    addTo(this.byNode, entry.node, declared);
    this.placed.push({ declared, path: entry.path });
  }
}

/** The deadlines that the comments of a file declare, wherever they stand, and a finding for each that cannot be read. */
export function deadlinesAmong(
  comments: readonly Comment[],
  file: string,
): { deadlines: DeadlineNote[]; findings: Finding[] } {
  const [deadlines, findings]: [DeadlineNote[], Finding[]] = [[], []];
  for (const comment of comments) {
    const terms = termsIn(comment.text);
    if (terms === undefined) continue;
    const origin = originOfComment(comment, file);
    const [problem] = terms
      ? termsProblems(terms)
      : [
          {
            message: 'this comment holds no deadline as JSON',
            hint: 'declare it under `deadlines` in lakeflow-cdk.yml',
          },
        ];
    if (!problem) deadlines.push(deadlineOf(terms, origin));
    else findings.push({ rule: 'invalid-deadline', ...problem, path: [], origins: [origin] });
  }
  return { deadlines, findings };
}
