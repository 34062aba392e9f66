import { asList, equal, fingerprint, get, holdsText, isMap, type Json, type JsonMap } from '../base/json';
import { COMPUTE_FIELDS, tasksOf } from '../model/jobs';
import { isKnownText } from '../model/references';
import { typeNamed } from '../schema/types';
import { type Code, type CodeStatement, Constant, callCode, library, text } from './typescript/code';
import { phrase, wishesFor } from './typescript/names';
import { type CodeScope, type Each, mapEach, whereSet } from './typescript/scope';
import { type Stray, separate, valueCode } from './values';

const KINDS = [
  {
    list: 'job_clusters',
    key: 'job_cluster_key',
    spec: 'new_cluster',
    factory: 'jobCluster',
    type: 'ClusterSpec',
    noun: 'cluster',
  },
  {
    list: 'environments',
    key: 'environment_key',
    spec: 'spec',
    factory: 'serverless',
    type: 'Environment',
    noun: 'environment',
  },
] as const;

type ComputeKind = (typeof KINDS)[number];

/** A job cluster or environment of one job, in the targets that have it. */
export interface JobCompute {
  readonly kind: ComputeKind;
  readonly key: string;
  readonly specs: Each<Json>;
  /** The same for definitions that are written as the same code. */
  readonly id: string;
}

/** Whether `runsOn` on the tasks, in the order in which they are declared, gives exactly this list. */
function followsFromTasks(job: JsonMap, kind: ComputeKind, order: readonly string[]): boolean {
  const entries = tasksOf(job).sort(
    (a, b) => order.indexOf((a.loop ?? a.task).task_key ?? '') - order.indexOf((b.loop ?? b.task).task_key ?? ''),
  );
  const users = entries.map(({ task }) => task).filter((task) => task[kind.key] !== undefined);
  const plain = users.every(
    (task) =>
      !task.for_each_task &&
      COMPUTE_FIELDS.filter((field) => task[field]).length === 1 &&
      !(kind.noun === 'environment' && task.libraries),
  );
  const list = job[kind.list];
  if (list === undefined) return !users.length;
  const isSimple = (item: Json): boolean => {
    const strays: Stray[] = [];
    separate(get(item, kind.spec) ?? null, typeNamed(kind.type), strays);
    return (
      isMap(item) &&
      Object.keys(item).length === 2 &&
      isKnownText(item[kind.key]) &&
      item[kind.spec] !== undefined &&
      !strays.length
    );
  };
  return (
    plain &&
    Array.isArray(list) &&
    list.length > 0 &&
    list.every(isSimple) &&
    equal(
      list.map((item) => get(item, kind.key) as Json),
      [...new Set(users.map((task) => task[kind.key] as string))],
    )
  );
}

/** The job clusters and environments of a job that can be written as `Compute` values. */
export function definitionsOf(jobs: Each<JsonMap>, order: readonly string[]): JobCompute[] {
  return KINDS.filter((kind) => [...jobs.values()].every((job) => followsFromTasks(job, kind, order))).flatMap(
    (kind) => {
      const lists = mapEach(jobs, (job) => asList(job[kind.list] as JsonMap[]));
      const keys = new Set([...lists.values()].flat().map((item) => String(item[kind.key])));
      return [...keys].map((key) => {
        const specs = whereSet(mapEach(lists, (list) => list.find((item) => item[kind.key] === key)?.[kind.spec]));
        const values = [...specs.values()];
        const content = values.every((spec) => equal(spec, values[0])) ? values[0] : Object.fromEntries(specs);
        return { kind, key, specs, id: `${kind.factory} ${key} ${fingerprint(content)}` };
      });
    },
  );
}

/** The `Compute` constants of a bundle. */
export class Computes {
  private readonly constants = new Map<string, Constant>();

  constructor(private readonly scope: CodeScope) {}

  private declare({ kind, key, specs, id }: JobCompute, owner = ''): CodeStatement {
    const named = key.toLowerCase().includes(kind.noun.slice(0, 3)) ? key : `${key} ${kind.noun}`;
    const constant = new Constant([named, phrase(owner, named), ...wishesFor(named, 'compute')]);
    this.constants.set(id, constant);
    const spec = valueCode(specs, typeNamed(kind.type), this.scope);
    return {
      constant,
      code: callCode(library(`Compute.${kind.factory}`), text(key), spec),
      comment: this.scope.commentsIn(specs.values()),
    };
  }

  /** Declares what several jobs have. One that refers to a resource has to wait for its job. */
  shared(all: readonly JobCompute[]): CodeStatement[] {
    const seen = new Set<string>();
    return all.flatMap((definition) => {
      const repeats = seen.size === seen.add(definition.id).size;
      return repeats && !this.constants.has(definition.id) && !holdsText([...definition.specs.values()], '${resources.')
        ? this.declare(definition)
        : [];
    });
  }

  /** Declares what is left of one job's. */
  own(definitions: readonly JobCompute[], job: string): CodeStatement[] {
    return definitions.flatMap((definition) =>
      this.constants.has(definition.id) ? [] : this.declare(definition, job),
    );
  }

  /** The constant that a task runs on, if it is one of these. */
  of(task: JsonMap, definitions: readonly JobCompute[]): Code | undefined {
    const definition = definitions.find(({ kind, key }) => task[kind.key] === key);
    return definition && this.constants.get(definition.id);
  }
}
