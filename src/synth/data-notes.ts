import { Duration } from '../base/duration';
import { groupBy } from '../base/json';
import { formatLength } from '../base/lengths';
import { type DataNote, DECLARED, type DeclaredVerb, type NoteOwner } from '../model/data-notes';
import { pureReference } from '../model/references';
import { typeNamed } from '../schema/types';
import { FAILED, isAdding } from './props/brands';
import { type Conversion, convert, fail } from './props/convert';
import { type Evaluation, isInTarget } from './props/evaluation';
import { defaultsFor, ownLayer, type PropLayer } from './props/layers';
import type { Synthesis } from './synthesis';
import { isKind, type KeyedNode, type ResourceNode, type TaskNode } from './tree/nodes';

/** A task after its job and its loop, or a resource by itself. */
function chainTo(holder: KeyedNode): KeyedNode[] {
  return isKind(holder, 'task') ? [...chainTo(holder._loop ?? holder._job), holder] : [holder];
}

/** The defaults that may declare something for it, nearest first. A loop and a condition do no work themselves. */
function lineageDefaults(holder: TaskNode | ResourceNode): PropLayer[] {
  if (isKind(holder, 'resource')) return holder._takesDefaults ? defaultsFor(holder, holder._takesDefaults) : [];
  return holder._type === 'for_each_task' || holder._type === 'condition_task' ? [] : defaultsFor(holder, 'task');
}

function namesOf(given: unknown, verb: DeclaredVerb, place: Conversion): string[] | null | undefined {
  const value = convert(given, typeNamed('[]any'), place, verb);
  if (value === undefined || value === null) return value;
  const names = pureReference(value) ? [value] : value;
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return names;
  if (value !== FAILED) fail(place, `\`${verb}\` must be a list of names`, "write it as ['shop.raw.orders']");
  return null;
}

/** A `Duration` that is not deployed, as the text of a comment. Null if it is cleared or wrong. */
export function lengthOf(given: unknown, prop: string, place: Conversion): string | null | undefined {
  const value = place.evaluation.unwrap(given, place.origin);
  if (value === undefined || value === null) return value;
  if (Duration._is(value) && typeof value._amount === 'number') return formatLength(value.toMillis());
  const hint = 'write Duration.minutes(20), and vary it with perTarget()';
  if (value !== FAILED) fail(place, `\`${prop}\` must be a Duration without a variable`, hint);
  return null;
}

/** What the nearest layer declares that has anything in this target. `null` ends the search. */
function declaredIn(
  layers: readonly PropLayer[],
  verb: DeclaredVerb,
  evaluation: Evaluation,
): Pick<DataNote, 'names' | 'origin'> | undefined {
  for (const [index, { props, origin }] of layers.entries()) {
    const place = { evaluation, origin };
    const value = verb === 'takes' ? lengthOf(props.takes, verb, place) : namesOf(props[verb], verb, place);
    if (value === null) break;
    if (value === undefined) continue;
    const below = isAdding(value) ? declaredIn(layers.slice(index + 1), verb, evaluation)?.names : undefined;
    return { names: below ? [...new Set([...below, ...value])] : [value].flat(), origin };
  }
  return undefined;
}

function notesOf(
  holder: KeyedNode,
  layers: readonly PropLayer[],
  verb: DeclaredVerb,
  evaluations: readonly Evaluation[],
): DataNote[] {
  const chain = chainTo(holder);
  const { resourceType: section, key } = chain[0] as ResourceNode;
  if (section !== 'jobs' && section !== 'pipelines') return [];
  const owner: NoteOwner = { section, key, task: chain[1]?.key };
  const round = verb === 'takes' && chain.length > 2 && { isRound: true };
  const notes = evaluations.flatMap((evaluation) => {
    const isThere = chain.every((one) => isInTarget(one, evaluation));
    const declared = isThere && declaredIn(layers, verb, evaluation);
    return declared ? { ...owner, ...round, verb, ...declared, target: evaluation.target.name } : [];
  });
  return onceIfAlike(notes, evaluations.length);
}

/** The notes of one owner and verb, or a single one for all targets if each of them says the same. */
function onceIfAlike(notes: DataNote[], targets: number): DataNote[] {
  const isShared = notes.length === targets && new Set(notes.map(({ names }) => JSON.stringify(names))).size === 1;
  return isShared ? [{ ...notes[0], target: undefined }] : notes;
}

/** The same for the notes of one verb on many resources, which are given for each target. */
export function sharedOrEach(byTarget: readonly DataNote[][]): DataNote[] {
  const byOwner = groupBy(byTarget.flat(), ({ section, key }) => `${section} ${key}`);
  return [...byOwner.values()].flatMap((notes) => onceIfAlike(notes, byTarget.length));
}

/** What the `writes`, `reads` and `takes` in a tree declare. */
export function treeDataNotes({ constructs, evaluations }: Synthesis): DataNote[] {
  const holders = constructs.filter((one) => isKind(one, 'task') || isKind(one, 'resource'));
  return holders.flatMap((holder) => {
    const layers = [ownLayer(holder), ...lineageDefaults(holder)];
    if (!layers.some(({ props }) => DECLARED.some((verb) => props[verb] !== undefined))) return [];
    return DECLARED.flatMap((verb) => notesOf(holder, layers, verb, evaluations));
  });
}
