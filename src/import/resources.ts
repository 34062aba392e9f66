import { asList, get, getIn, isMap, type Json, type JsonMap } from '../base/json';
import { pausesTriggerEntries } from '../model/cli-versions';
import { kindsOf, takesCompute, tasksOf, triggersOf } from '../model/jobs';
import { originOf, setIn, without } from '../model/origins';
import { resourceClassName } from '../schema/names';
import { ANY, type ObjectType, resourceType } from '../schema/types';
import { type Computes, definitionsOf, type JobCompute } from './compute';
import { lineageMembers } from './lineage';
import type { ImportedTarget } from './targets';
import { planTasks, type TaskPlan, TaskWriter } from './tasks';
import { hasPlainTriggers, TRIGGER_FIELDS, triggerStatements } from './triggers';
import {
  type Code,
  type CodeMember,
  type CodeStatement,
  Constant,
  library,
  newConstruct,
  optional,
  text,
} from './typescript/code';
import { wishesFor } from './typescript/names';
import { type CodeScope, type Each, Ids, mapEach, whereSet } from './typescript/scope';
import { overrides, propMembers, type Stray, separate, valueCode } from './values';

/** One resource construct. */
export interface ResourcePlan {
  readonly kind: string;
  readonly key: string;
  readonly each: Each<JsonMap>;
  readonly tasks: readonly TaskPlan[];
  readonly definitions: readonly JobCompute[];
}

/** What all resources of a bundle are written with. */
export interface BundleContext {
  readonly scope: CodeScope;
  readonly targets: Each<ImportedTarget>;
  readonly computes: Computes;
  /** The targets that have the preview, because some job has the array there. */
  readonly previewed: ReadonlySet<string>;
}

const hasPlainTasks = ({ tasks }: JsonMap): boolean =>
  tasks === undefined || (Array.isArray(tasks) && tasks.length > 0 && tasks.every(isMap));

export function planResource(
  kind: string,
  key: string,
  each: Each<JsonMap>,
  targets: Each<ImportedTarget>,
): ResourcePlan {
  if (kind !== 'jobs' || ![...each.values()].every(hasPlainTasks))
    return { kind, key, each, tasks: [], definitions: [] };
  const writtenOrder = [...targets.values()].flatMap(({ unfolded }) =>
    asList(getIn(unfolded, [kind, key, 'tasks']) as Json[]).map((task) => get(task, 'task_key')),
  );
  const tasks = planTasks(each, writtenOrder);
  const order = tasks.map((task) => task.key);
  return { kind, key, each, tasks, definitions: definitionsOf(each, order) };
}

/** A job or pipeline with a `name` only where the library's default, its key, would be wrong. */
function withName(resource: JsonMap, { kind, key, each }: ResourcePlan, prefix: string | undefined): JsonMap {
  if ([...each.values()].every(({ name }) => name === key)) return without(resource, ['name']);
  if (resource.name !== undefined) return resource;
  // The CLI calls a nameless job Untitled, but after a prefix it adds nothing. It drops an empty name.
  return setIn(resource, ['name'], kind === 'jobs' && !prefix ? 'Untitled' : '');
}

/** The compute of every task that takes any, in each target, if they all agree. */
function jobCompute(
  { each, definitions }: ResourcePlan,
  { computes }: BundleContext,
): Each<Code | undefined> | undefined {
  const chosen = mapEach(each, (job) => {
    const tasks = tasksOf(job).map(({ task }) => ({
      takes: takesCompute(task, kindsOf(task)[0]),
      code: computes.of(task as JsonMap, definitions),
    }));
    return [
      ...new Set(tasks.filter(({ takes, code }) => takes || code).map(({ takes, code }) => (takes ? code : 'none'))),
    ];
  });
  const agree = [...chosen.values()].every((codes) => codes.length <= 1 && codes[0] !== 'none');
  const result = mapEach(chosen, ([code]) => code);
  return agree && whereSet(result).size ? result : undefined;
}

function jobParts(
  plan: ResourcePlan,
  constant: Constant,
  strays: Each<Stray[]>,
  context: BundleContext,
): { members: CodeMember[]; apart: string[]; children: () => CodeStatement[] } {
  const { scope, targets, computes, previewed } = context;
  const { each, key, tasks, definitions } = plan;
  for (const [target, job] of each) {
    const raw = [...(hasPlainTriggers(job) ? [] : TRIGGER_FIELDS), ...(tasks.length ? [] : ['tasks'])].filter(
      (field) => job[field] !== undefined,
    );
    strays.get(target)?.push(...raw.map((field) => ({ path: [field], value: job[field] })));
  }
  const runsOn = jobCompute(plan, context);
  const forms = mapEach(each, (job, target) => (previewed.has(target) ? triggersOf(job)[0]?.form : undefined));
  const isArray = mapEach(forms, (form) => form === 'array');
  const hasSingle = [...forms.values()].includes('single');
  const members = [
    ...optional('runsOn', runsOn && scope.chooseCode(runsOn)),
    ...optional('triggerForm', hasSingle && scope.choose(isArray, (is) => (is ? 'undefined' : "'single'"))),
  ];
  const children = (): CodeStatement[] => {
    const ids = new Ids();
    const place = scope.place;
    scope.job = { constant, tasks: new Map() };
    const writer = new TaskWriter({
      key,
      scope,
      computeFields: definitions.map(({ kind }) => kind.key),
      runsOn: (task) => (runsOn ? undefined : computes.of(task, definitions)),
    });
    const isOnlyOne = (task: TaskPlan): boolean => tasks.every((other) => other === task || other.key !== task.key);
    const statements = tasks.flatMap((task) =>
      writer.write(task, constant, ids, { targets: each.size, prefix: '' }, isOnlyOne(task)),
    );
    scope.job = undefined;
    scope.place = place;
    const pausing = mapEach(targets, ({ config, resolved }) => {
      const status = resolved.presets?.trigger_pause_status ?? 'UNPAUSED';
      return status !== 'UNPAUSED' && !pausesTriggerEntries({ document: config });
    });
    return [...triggerStatements(each, constant, ids, pausing, scope), ...statements];
  };
  return { members, apart: ['tasks', ...TRIGGER_FIELDS, ...definitions.map(({ kind }) => kind.list)], children };
}

/** The statements for one resource, with its tasks and triggers, and those for the compute that only it has. */
export function resourceStatements(
  plan: ResourcePlan,
  { parent, id }: { parent: Constant; id: string },
  context: BundleContext,
): { constant: Constant; compute: CodeStatement[]; statements: CodeStatement[] } {
  const { scope, computes } = context;
  const { kind, key, each } = plan;
  const type = resourceType(kind);
  const className = resourceClassName(kind);
  scope.place = `the ${kind.replace(/s$/, '').replaceAll('_', ' ')} ${key}`;
  const constant = new Constant(wishesFor(key, className, 'resource'));
  const own = computes.own(plan.definitions, key);
  const strays = mapEach(each, (): Stray[] => []);
  const job = kind === 'jobs' ? jobParts(plan, constant, strays, context) : undefined;
  const members: CodeMember[] = [
    ...optional('key', id !== key && text(key)),
    ...scope.onlyIn(each, scope.targetNames.length),
    ...(kind === 'jobs' || kind === 'pipelines' ? lineageMembers({ section: kind, key }, each, scope) : []),
  ];
  if (type.kind === 'object') {
    const fields = mapEach(each, (resource, target) => {
      const prefix = context.targets.get(target)?.resolved.presets?.name_prefix;
      const named = job || kind === 'pipelines' ? withName(resource, plan, prefix) : resource;
      return separate(without(named, job?.apart ?? []), type, strays.get(target) as Stray[]);
    });
    const explained = (member: CodeMember): CodeMember =>
      member.key === 'name' && member.value === "''"
        ? { ...member, comment: 'The YAML gave no name. Without this line, the key would become the name.' }
        : member;
    members.push(...propMembers(fields, type as ObjectType, scope).map(explained), ...(job?.members ?? []));
  } else {
    scope.hatch('its type has no class');
    members.push({ key: 'type', value: text(kind) }, { key: 'definition', value: valueCode(each, ANY, scope) });
  }
  const code = newConstruct(library(type.kind === 'object' ? className : 'RawResource'), parent, id, members);
  const extra = overrides(constant, strays, scope);
  const children = job?.children() ?? [];
  scope.resources.set(`${kind}.${key}`, constant);
  const site = originOf([...each.values()][0])?.site;
  return {
    constant,
    compute: own,
    statements: [{ code, constant, site, comment: scope.commentsIn(each.values()) }, ...children, ...extra],
  };
}
