import { dirname, join } from 'node:path';
import { codeOf, codeOfPipeline, codeOfTask, type NamedCode } from '../../analysis/code/task-code';
import { entryPointOf, projectOfTask, projectOfWheel, requirementsOf } from '../../analysis/code/wheels';
import { pathFrom } from '../../base/files';
import { memo, memoLatest } from '../../base/memo';
import { quoted } from '../../base/wording';
import { includedIn } from '../../code/notebook-links';
import type { Program } from '../../code/program';
import { executionOf, type Running } from '../../code/python/execution';
import type { Wording } from '../../model/findings';
import type * as model from '../../schema/generated/model';
import type { BuiltInRule, FindingOptions, ResourceContext, TargetContext, TaskContext } from '../built-in';

/** The code that a task or a pipeline starts with, and what it takes in through `%run`. */
export interface RunCode extends NamedCode {
  /** The first is `program`. */
  readonly programs: readonly Program[];
  /** False if some of what it takes in cannot be seen. */
  readonly isComplete: boolean;
  /** The function that a wheel task calls. */
  readonly entry?: string;
}

/** A file as a message names it: from the bundle's root, in quotes. */
export function named({ source }: TargetContext, file: string): string {
  return quoted(pathFrom(source.root, file));
}

/** The code of a task, if it can be read. Many rules ask, one after another. */
export const codeRunBy = memoLatest((context: TaskContext): RunCode | undefined => {
  const { job, task } = context;
  const entry = task.python_wheel_task && entryPointOf(context, job, task);
  if (entry) {
    const { program, name } = entry;
    return { program, programs: [program], isComplete: true, entry: name, at: ['python_wheel_task', 'entry_point'] };
  }
  const code = codeOfTask(context, job, task);
  return code && { ...code, ...includedIn(codeOf(context))(code.program) };
});

/** A check of each task whose code can be read. */
export function onCode(check: (context: TaskContext, code: RunCode) => void): Pick<BuiltInRule, 'checkTask'> {
  return {
    checkTask(context) {
      const code = codeRunBy(context);
      if (code) check(context, code);
    },
  };
}

const executions = memo((_: Program) => new Map<string, Running[]>());

/** The files that are sure to run when a task does, with the project's modules that it imports. */
export const executionFor = memoLatest((context: TaskContext): Running[] => {
  const { program, programs = [], entry } = codeRunBy(context) ?? {};
  if (!program) return [];
  const { job, task, source } = context;
  const project = projectOfTask(context, job, task);
  const installed = requirementsOf(job, task).flatMap((one) => projectOfWheel(context, one)?.folder ?? []);
  const roots = [...(project ? [project.folder] : [source.root]), ...installed];
  const folders = [...(project ? [] : [dirname(program.file)]), ...roots.flatMap((root) => [root, join(root, 'src')])];
  const key = [entry, ...folders].join('\n');
  const running = executions(program).get(key) ?? executionOf(codeOf(context), programs, folders, entry);
  executions(program).set(key, running);
  return running;
});

/** The sources of a resource, if it is a pipeline. */
export const sourcesOf = memoLatest((context: ResourceContext): NamedCode[] =>
  context.kind === 'pipelines' ? codeOfPipeline(context, context.resource as model.Pipeline) : [],
);

/** A finding that rests on a line of code. */
interface CodeFinding extends Omit<FindingOptions, 'code'> {
  readonly program: Program;
  readonly line: number;
  /** The files that it rests on too, for what they lack. */
  readonly alongWith?: readonly Program[];
}

/** Reports a finding, unless some code that it rests on does not parse, and so is not known. */
export function reportInCode(context: TargetContext, message: Wording, finding: CodeFinding): void {
  const { program, line, alongWith = [], ...options } = finding;
  if ([program, ...alongWith].every((one) => one.isSound()))
    context.report(message, { ...options, code: program.placeOf({ line }) });
}

/** The same for a message that starts with the file's name. */
export function reportOfFile(context: TargetContext, problem: string, finding: CodeFinding): void {
  reportInCode(context, `${named(context, finding.program.file)} ${problem}`, finding);
}
