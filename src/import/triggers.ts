import { asList, asMap, get, getIn, isMap, type Json, type JsonMap } from '../base/json';
import { SINGLE_FORMS, type TriggerEntry, triggerKinds, triggersOf } from '../model/jobs';
import { without } from '../model/origins';
import { pureReference } from '../model/references';
import { RENAMED_TRIGGER_PROPS } from '../schema/names';
import { isContinuous, JOB_FIELD_KINDS, settingsType, TRIGGER_KINDS } from '../schema/trigger-kinds';
import { ANY, objectType, typeNamed } from '../schema/types';
import { completionMembers, fitsCompletionClass } from './completion';
import { type Code, type CodeMember, type CodeStatement, Constant, library, newCode, text } from './typescript/code';
import { wishesFor } from './typescript/names';
import { type CodeScope, type Each, type Ids, mapEach, whereSet } from './typescript/scope';
import { stringCode } from './typescript/strings';
import { overrides, propMembers, type Stray, separate, valueCode } from './values';

const ENTRY = objectType('TriggerConfiguration');
/** The fields of a job that hold triggers. */
export const TRIGGER_FIELDS = [...SINGLE_FORMS, 'triggers'];

/** Whether trigger constructs can give this job's triggers: they have one form, and each has one kind. */
export function hasPlainTriggers(job: JsonMap): boolean {
  const fields = TRIGGER_FIELDS.filter((field) => job[field] !== undefined);
  const triggers = triggersOf(job);
  const isPlain = ({ entry, kind = '', path }: TriggerEntry): boolean =>
    triggerKinds(entry).length === 1 &&
    /^[a-z]\w*$/.test(kind) &&
    isMap(get(entry, kind)) &&
    !(path[0] === 'trigger' && JOB_FIELD_KINDS.includes(kind)) &&
    !(isContinuous(kind) && entry.sql_condition);
  const expected = job.triggers === undefined ? fields.length : asList(job.triggers as Json[]).length;
  return (
    fields.length <= 1 && triggers.length === expected && (!fields.length || expected > 0) && triggers.every(isPlain)
  );
}

/** The constructs for the triggers of all targets, in an order that keeps each target's own. */
function align(jobs: Each<JsonMap>): { kind: string; each: Map<string, TriggerEntry> }[] {
  const slots: ReturnType<typeof align> = [];
  for (const [target, job] of jobs) {
    let next = 0;
    for (const trigger of triggersOf(job)) {
      const found = slots.findIndex(({ kind }, index) => index >= next && kind === trigger.kind);
      if (found < 0) slots.splice(next, 0, { kind: trigger.kind as string, each: new Map() });
      else next = found;
      slots[next++].each.set(target, trigger);
    }
  }
  return slots;
}

function settingMembers(kind: string, settings: Each<JsonMap>, scope: CodeScope): CodeMember[] {
  if (kind === 'job_completion') return completionMembers(settings, scope);
  return propMembers(settings, settingsType(kind), scope, { renamed: RENAMED_TRIGGER_PROPS });
}

const rawMembers = (kind: string, settings: Each<JsonMap>, scope: CodeScope): CodeMember[] => [
  { key: 'kind', value: text(kind) },
  { key: 'definition', value: valueCode(settings, ANY, scope) },
];

/** The statements for a job's triggers. A target is `pausing` if its mode or preset pauses, but not the entries of `triggers`. */
export function triggerStatements(
  jobs: Each<JsonMap>,
  parent: Code,
  ids: Ids,
  pausing: Each<boolean>,
  scope: CodeScope,
): CodeStatement[] {
  const plain = new Map([...jobs].filter(([, job]) => hasPlainTriggers(job)));
  return align(plain).flatMap(({ kind, each }) => {
    const strays = mapEach(each, (): Stray[] => []);
    const written = mapEach(each, ({ entry }) => asMap(get(entry, kind)));
    const isCompletion = kind === 'job_completion';
    // The schema says what fits a class. A kind that it lacks is written as it is, unless it has a test of its own here.
    const fits = isCompletion ? [...written.values()].every(fitsCompletionClass) : ENTRY.fields.has(kind);
    const className = fits ? TRIGGER_KINDS.get(kind)?.className : undefined;
    const statuses = mapEach(each, ({ entry: { pause_status: status }, form }, target): Json | undefined => {
      if (status === undefined) return form === 'array' && pausing.get(target) ? false : undefined; // The CLI leaves it live.
      if (status === 'PAUSED' || status === 'UNPAUSED') return status === 'PAUSED';
      if (!pureReference(status)) strays.get(target)?.push({ path: ['pause_status'], value: status });
      return pureReference(status)?.text;
    });
    const entries = mapEach(each, ({ entry }, target) => {
      const url = entry.file_arrival?.url;
      // The class would add the slash, and so change what is deployed.
      if (url && !/[/}]$/.test(url)) strays.get(target)?.push({ path: [kind, 'url'], value: url });
      return separate(
        without(entry, ['pause_status', ...(className && !isCompletion ? [] : [kind])]),
        ENTRY,
        strays.get(target) as Stray[],
      );
    });
    const pausedCode = (status: Json | undefined): Code =>
      typeof status === 'string' ? stringCode(status, typeNamed('PauseStatus'), scope) : String(status);
    if (!className) scope.hatch(`its ${kind} trigger ${isCompletion ? 'does not fit its class' : 'has no class'}`);
    const settings = isCompletion || !className ? written : mapEach(entries, (entry) => asMap(entry[kind]));
    const members: CodeMember[] = [
      ...scope.onlyIn(each, jobs.size),
      ...(className ? settingMembers(kind, settings, scope) : rawMembers(kind, settings, scope)),
      ...propMembers(entries, ENTRY, scope, { given: [kind] }),
      ...(whereSet(statuses).size ? [{ key: 'paused', value: scope.choose(statuses, pausedCode) }] : []),
    ];
    const constant = new Constant(wishesFor(kind, 'trigger'));
    const code = newCode(library(className ?? 'RawTrigger'), parent, text(ids.take(kind, 'trigger')), { members });
    const comment = scope.commentsIn([...each].map(([target, { path }]) => getIn(jobs.get(target), path)));
    return [{ code, constant, comment }, ...overrides(constant, strays, scope)];
  });
}
