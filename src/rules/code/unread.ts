import { codeOf, fileOfTask, filesOfPipeline, type NamedFile } from '../../analysis/code/task-code';
import { entryModuleOf } from '../../analysis/code/wheels';
import type { Path } from '../../base/json';
import type { Facts } from '../../code/trace/facts';
import { finderOf } from '../../model/files/notebooks';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';
import { firstOfEach, named, traceOf, traceOfSources } from './in-code';

function checkFile(context: TargetContext, file: string, at: Path): void {
  const problem = codeOf(context).whyUnread(file);
  if (problem) context.report(`${named(context, file)} ${problem}, so its code is not checked`, { at });
}

function checkNamed(context: TargetContext, { file, at, isNotebook, isLocalPath }: NamedFile): void {
  // What the CLI refuses has an error of its own.
  if (!isLocalPath || finderOf(context.source)(file) === (isNotebook ? 'notebook' : 'file'))
    checkFile(context, file, at);
}

/** The notebooks that code runs, and the modules that it imports, which cannot be read. */
const unreadIn = (facts: Facts | undefined): Facts['files'] =>
  firstOfEach(facts?.files.filter(({ program }) => !program) ?? [], ({ file }) => file);

/** Rules that say which code the others have not seen. */
export const unreadRules: BuiltInRule[] = [
  {
    id: 'code-not-read',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.library,
    summary:
      'A file of code that a task or a pipeline runs is there, but is not UTF-8, is too large, is a broken Jupyter notebook or cannot be opened. No rule checks it, and what it writes is unknown.',
    fix: (spell) =>
      `Save it again as UTF-8, make it smaller, or correct its permissions. If it is right as it is, acknowledge this and declare ${spell.inApp ? '`writes`' : 'what it writes in a comment'}.`,
    needs: ['code', 'pipelines'],
    checkTask(context) {
      const { job, task } = context;
      const entry = task.python_wheel_task && entryModuleOf(context, job, task);
      if (entry) checkFile(context, entry.file, ['python_wheel_task', 'entry_point']);
      const own = fileOfTask(context, job, task);
      if (own) checkNamed(context, own);
      const { facts, at = [] } = traceOf(context) ?? {};
      for (const { file } of unreadIn(facts)) checkFile(context, file, at);
    },
    checkResource(context) {
      if (context.kind !== 'pipelines') return;
      for (const source of filesOfPipeline(context, context.resource as model.Pipeline)) checkNamed(context, source);
      const traced = traceOfSources(context);
      if (traced) for (const fact of unreadIn(traced.facts)) checkFile(context, fact.file, traced.fieldOf(fact));
    },
  },
];
