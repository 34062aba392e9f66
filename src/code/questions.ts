// All that a trace can ask about files. A trace is a function of its inputs and of the answers, and of nothing else.
import type { Files } from '../base/files';
import { memoByText } from '../base/memo';
import type { CodeBase } from './code-base';
import type { Project } from './python/engine/run';

/** What a trace sees of a {@link CodeBase}. */
export interface CodeInSight
  extends Pick<CodeBase, 'fileOfNotebook' | 'isFile' | 'namesIn' | 'program' | 'text' | 'whyUnread'> {
  readonly files: Pick<Files, 'isLink' | 'kindOf' | 'list'>;
}

type FileQuestion<Answer> = (project: Project, subject: string) => Answer;

/** A question that a trace has asked, with its answer. */
export type Answered = readonly [question: FileQuestion<unknown>, subject: string, answer: unknown];

const QUESTIONS = {
  elsewhere: ({ elsewhere }, name) => elsewhere?.(name) ?? [],
  fileOfNotebook: ({ code }, path) => code.fileOfNotebook(path),
  isFile: ({ code }, path) => code.isFile(path),
  isLink: ({ code }, path) => code.files.isLink?.(path) ?? false,
  kindOf: ({ code }, path) => code.files.kindOf(path),
  list: ({ code }, folder) => code.files.list(folder),
  namesIn: ({ code }, folder) => code.namesIn(folder),
  program: ({ code }, file) => code.program(file),
  text: ({ code }, file) => code.text(file),
  whyUnread: ({ code }, file) => code.whyUnread(file),
} satisfies Record<string, FileQuestion<unknown>>;

/** The same project, which adds each question that is asked of it to `answers`. */
export function notingAnswers(project: Project, answers: Answered[]): Project {
  const noted = <Answer>(question: FileQuestion<Answer>): ((subject: string) => Answer) =>
    memoByText((subject) => {
      const answer = question(project, subject);
      answers.push([question, subject, answer]);
      return answer;
    });
  const files = { isLink: noted(QUESTIONS.isLink), kindOf: noted(QUESTIONS.kindOf), list: noted(QUESTIONS.list) };
  const code = {
    files,
    fileOfNotebook: noted(QUESTIONS.fileOfNotebook),
    isFile: noted(QUESTIONS.isFile),
    namesIn: noted(QUESTIONS.namesIn),
    program: noted(QUESTIONS.program),
    text: noted(QUESTIONS.text),
    whyUnread: noted(QUESTIONS.whyUnread),
  };
  return { ...project, code, elsewhere: noted(QUESTIONS.elsewhere) };
}

const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((one, at) => one === b[at]));

/** Whether a project gives the same answers. */
export function answersAlike(project: Project, answers: readonly Answered[]): boolean {
  return answers.every(([question, subject, answer]) => isSame(question(project, subject), answer));
}
