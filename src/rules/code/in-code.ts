import { codeOf, codeOfPipeline, codeOfTask, type NamedCode } from '../../analysis/code/task-code';
import { factsOfPipeline, factsOfTask } from '../../analysis/code/traces';
import { entryPointOf, projectOfTask } from '../../analysis/code/wheels';
import { pathFrom } from '../../base/files';
import { groupBy, type Path } from '../../base/json';
import { memoLatest } from '../../base/memo';
import { quoted } from '../../base/wording';
import { includedIn } from '../../code/notebook-links';
import type { CodePlace, Program } from '../../code/program';
import type { Facts, Feature, Placed } from '../../code/trace/facts';
import type * as model from '../../schema/generated/model';
import type { BuiltInRule, FindingOptions, ResourceContext, TargetContext, TaskContext } from '../built-in';
import { usualParameters } from './supplied';

/** The code that a task starts with, and what it takes in through `%run`. */
export interface RunCode extends NamedCode {
  /** The first is `program`. */
  readonly programs: readonly Program[];
  /** False if some of what it takes in cannot be seen. */
  readonly isComplete: boolean;
  /** The function that a wheel task calls. */
  readonly entry?: string;
}

/** The same, with what it does when it runs. */
export interface TracedCode extends RunCode {
  readonly facts: Facts;
}

/** What the sources of a pipeline do. */
export interface TracedSources {
  readonly facts: Facts;
  readonly sources: readonly NamedCode[];
  /** The field that names the source which a fact is in, or else the first. */
  readonly fieldOf: (fact: Placed) => Path;
}

/** A file as a message names it: from the bundle's root, in quotes. */
export function named({ source }: TargetContext, file: string): string {
  return quoted(pathFrom(source.root, file));
}

/** The code of a task, if it can be read. Many rules ask, one after another. */
export const codeRunBy = memoLatest((context: TaskContext): RunCode | undefined => {
  const { job, task } = context;
  // A wheel that the bundle does not build may be of another version than the repository's.
  const entry = task.python_wheel_task && projectOfTask(context, job, task) && entryPointOf(context, job, task);
  if (entry) {
    const { program, name } = entry;
    return { program, programs: [program], isComplete: true, entry: name, at: ['python_wheel_task', 'entry_point'] };
  }
  const code = codeOfTask(context, job, task);
  return code && { ...code, ...includedIn(codeOf(context))(code.program) };
});

/** What a task's code does with its usual parameters. Unset if it cannot be read, or does not parse. */
export const traceOf = memoLatest((context: TaskContext): TracedCode | undefined => {
  const code = codeRunBy(context);
  const facts = code && factsOfTask(context, context.job, context.task, { parameters: usualParameters(context) });
  return code && facts?.isSound ? { ...code, facts } : undefined;
});

/** A check of each task whose code can be traced. */
export function onCode(
  check: (context: TaskContext, code: TracedCode) => void,
): Pick<BuiltInRule, 'needs' | 'checkTask'> {
  return {
    needs: ['code'],
    checkTask(context) {
      const code = traceOf(context);
      if (code) check(context, code);
    },
  };
}

/** The sources of a resource, if it is a pipeline. */
export const sourcesOf = memoLatest((context: ResourceContext): NamedCode[] =>
  context.kind === 'pipelines' ? codeOfPipeline(context, context.resource as model.Pipeline) : [],
);

/** What they do. Unset if none can be read, or some do not parse. */
export const traceOfSources = memoLatest((context: ResourceContext): TracedSources | undefined => {
  const sources = sourcesOf(context);
  const facts = sources.length ? factsOfPipeline(context, context.resource as model.Pipeline) : undefined;
  const fields = new Map(sources.map(({ program, at }) => [program.file, at]));
  return facts?.isSound
    ? { facts, sources, fieldOf: ({ place }) => fields.get(place.file) ?? sources[0].at }
    : undefined;
});

/** The first of some facts for each key. */
export function firstOfEach<Fact>(facts: readonly Fact[], keyOf: (fact: Fact) => string): Fact[] {
  return Array.from(groupBy(facts, keyOf).values(), ([first]) => first);
}

/** Those of some alike facts that get a finding: the first for each key, or each line where `eachPlace` asks for it. */
export function toReport<Fact extends Pick<Placed, 'place'>>(
  { eachPlace }: TargetContext,
  facts: readonly Fact[],
  keyOf: (fact: Fact) => string = () => '',
): Fact[] {
  return firstOfEach(facts, eachPlace ? (fact) => `${fact.place.line} ${fileOf(fact)} ${keyOf(fact)}` : keyOf);
}

/** The file that a fact is in. */
export const fileOf = ({ place }: Pick<Placed, 'place'>): string => place.file;

/** The places at which code is sure to use a feature. */
export const sureUses = ({ features }: Facts, feature: Feature): Facts['features'] =>
  features.filter((use) => use.feature === feature && use.isCertain);

/** Reports a problem at a line of code, in a message that starts with the file's name. */
export function reportAt(context: TargetContext, code: CodePlace, problem: string, options: FindingOptions): void {
  context.report(`${named(context, code.file)} ${problem}`, { ...options, code });
}
