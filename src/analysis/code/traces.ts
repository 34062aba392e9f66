import { join } from 'node:path';
import { isInside } from '../../base/files';
import { asList } from '../../base/json';
import { memo } from '../../base/memo';
import type { Program } from '../../code/program';
import type { Project } from '../../code/python/engine/run';
import { type Answered, answersAlike, notingAnswers } from '../../code/questions';
import { reader } from '../../code/reader';
import type { Facts } from '../../code/trace/facts';
import type { Inputs } from '../../code/trace/session';
import { syncRootOf } from '../../model/files/sync-root';
import type * as model from '../../schema/generated/model';
import { inputOf, inputsOfPipeline, inputsOfTask } from './inputs';
import type { RunInputs } from './parameters';
import { packagesInRepository, topOf } from './repository';
import { codeOf, codeOfPipeline, codeOfTask, filesOfGlob, type InBundle, onDisk } from './task-code';
import { buildsOf, entryPointOf, projectOfWheel, requirementsOf } from './wheels';

/** Where code finds its modules. `first` are the roots of the projects that it is sure to have. */
export function projectOf(where: InBundle, first: readonly (string | undefined)[]): Project {
  const roots = [...first, ...buildsOf(where).map(({ folder }) => folder)].filter((folder) => folder !== undefined);
  const own = topOf(where);
  const [top] = [own, ...roots].filter((folder) => isInside(folder, own)).sort();
  const folders = [...new Set(roots)].flatMap((folder) => [join(folder, 'src'), folder]);
  const folder = inputOf(where, where.bundle.workspace?.file_path).replace(/\/$/, '');
  const uploaded = folder.startsWith('/Workspace/')
    ? { folder, root: syncRootOf(where.bundle, where.source.root) }
    : undefined;
  return { code: codeOf(where), top, uploaded, folders, elsewhere: packagesInRepository(where.source)(own) };
}

/** A trace, with what it has learnt of other files. */
interface Trace {
  readonly facts: Facts;
  readonly answers: readonly Answered[];
  /** The readers of code that are known to give those answers. */
  readonly holdsFor: WeakSet<object>;
}

const traces = memo((_: Program) => new Map<string, Trace[]>());
/** One for the files as they are, and one for a git revision. */
const KEPT_TRACES = 2;

/**
 * Rules and lineage ask for the same traces, and so do the targets of a bundle, the two sides of a comparison and the runs
 * of a watch. One serves again only if each question that it has asked gets the same answer.
 */
function shared(program: Program, project: Project, given: readonly unknown[], trace: (seen: Project) => Facts): Facts {
  const { code, top, uploaded, folders } = project;
  const key = JSON.stringify([top, uploaded, folders, given], (_, value) =>
    value instanceof Map ? [...value] : value,
  );
  const known = traces(program).get(key) ?? [];
  const traceAnew = (): Trace => {
    const answers: Answered[] = [];
    return { facts: trace(notingAnswers(project, answers)), answers, holdsFor: new WeakSet() };
  };
  const found =
    known.find(({ holdsFor }) => holdsFor.has(code)) ??
    known.find(({ answers }) => answersAlike(project, answers)) ??
    traceAnew();
  found.holdsFor.add(code);
  traces(program).set(key, [found, ...known.filter((one) => one !== found)].slice(0, KEPT_TRACES));
  return found.facts;
}

/** What a file does that is started by itself. */
export function factsOfFile(project: Project, inputs: Inputs, program: Program): Facts {
  return shared(program, project, [inputs], (seen) => reader().factsOfProgram(seen, inputs, program));
}

/** What one run of a task's notebook, script, SQL or entry point does. Unset if that cannot be read. */
export function factsOfTask(where: InBundle, job: model.Job, task: model.Task, given: RunInputs): Facts | undefined {
  const entry = task.python_wheel_task && entryPointOf(where, job, task);
  const program = entry?.program ?? codeOfTask(where, job, task)?.program;
  if (!program) return undefined;
  const installed = requirementsOf(job, task).map((one) => projectOfWheel(where, one)?.folder);
  const [project, inputs] = [
    projectOf(where, [entry?.project.folder, ...installed]),
    inputsOfTask(where, job, task, given),
  ];
  if (!entry) return factsOfFile(project, inputs, program);
  return shared(program, project, [inputs, entry.name], (seen) =>
    reader().factsOfFunction(seen, inputs, program, entry.name),
  );
}

/** Whether a module of the project in a folder may have a name at its top. */
export function mayDefine(where: InBundle, folder: string, file: string, name: string): boolean {
  const program = codeOf(where).program(file);
  return !program || reader().mayDefine(projectOf(where, [folder]), program, name);
}

/** Whether each source of a pipeline is among the bundle's files and can be read. */
export function areSourcesSeen(where: InBundle, pipeline: model.Pipeline): boolean {
  const isRead = (file: string): boolean => !/\.(?:py|sql)$/i.test(file) || !!codeOf(where).program(file);
  const seen = new Set(codeOfPipeline(where, pipeline).map(({ at }) => at[1]));
  return (
    typeof pipeline.libraries !== 'string' &&
    asList(pipeline.libraries).every(
      ({ glob, whl }, index) => whl || (seen.has(index) && filesOfGlob(where, glob?.include).every(isRead)),
    )
  );
}

/** What an update of a pipeline does, going by the sources that can be read. Unset if none can. */
export function factsOfPipeline(where: InBundle, pipeline: model.Pipeline): Facts | undefined {
  const programs = [...new Set(codeOfPipeline(where, pipeline).map(({ program }) => program))];
  if (!programs.length) return undefined;
  const [project, inputs] = [projectOf(where, [onDisk(where, pipeline.root_path)]), inputsOfPipeline(where, pipeline)];
  const isWhole = areSourcesSeen(where, pipeline);
  // A trace asks for each of these programs again, and so their texts are among its answers.
  const given = [inputs, isWhole, programs.map(({ file }) => file)];
  return shared(programs[0], project, given, (seen) => reader().factsOfSources(seen, inputs, programs, isWhole));
}
