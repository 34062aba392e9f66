import { ACCESSES, type Access, type DataNote, type NoteOwner } from '../model/data-notes';
import { pureReference } from '../model/references';
import { ANY } from '../schema/types';
import { FAILED } from './props/brands';
import { convert, fail } from './props/convert';
import { type Evaluation, isInTarget } from './props/evaluation';
import { defaultsFor, ownLayer, type PropLayer } from './props/layers';
import type { Synthesis } from './synthesis';
import { isKind, type KeyedNode, type ResourceNode, type TaskNode } from './tree/nodes';

/** A task after its job and its loop, or a resource by itself. */
function chainTo(holder: KeyedNode): KeyedNode[] {
  return isKind(holder, 'task') ? [...chainTo(holder._loop ?? holder._job), holder] : [holder];
}

/** The defaults that may give it `writes` and `reads`, nearest first. A loop and a condition touch no data themselves. */
function lineageDefaults(holder: TaskNode | ResourceNode): PropLayer[] {
  if (isKind(holder, 'resource')) return holder._takesDefaults ? defaultsFor(holder, holder._takesDefaults) : [];
  return holder._type === 'for_each_task' || holder._type === 'condition_task' ? [] : defaultsFor(holder, 'task');
}

/** The list of the nearest layer that has one in this target. `null` ends the search. */
function declaredIn(
  layers: readonly PropLayer[],
  access: Access,
  evaluation: Evaluation,
): Pick<DataNote, 'names' | 'origin'> | undefined {
  for (const { props, origin } of layers) {
    const place = { evaluation, origin };
    const value = convert(props[access], ANY, place, access);
    if (value === undefined) continue;
    const names = pureReference(value) ? [value] : value;
    if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return { names, origin };
    if (value !== null && value !== FAILED)
      fail(place, `\`${access}\` must be a list of names`, "write it as ['shop.raw.orders']");
    break;
  }
  return undefined;
}

function notesOf(
  holder: KeyedNode,
  layers: readonly PropLayer[],
  access: Access,
  evaluations: readonly Evaluation[],
): DataNote[] {
  const chain = chainTo(holder);
  const { resourceType: section, key } = chain[0] as ResourceNode;
  if (section !== 'jobs' && section !== 'pipelines') return [];
  const owner: NoteOwner = { section, key, task: chain[1]?.key };
  const notes = evaluations.flatMap((evaluation) => {
    const isThere = chain.every((one) => isInTarget(one, evaluation));
    const declared = isThere && declaredIn(layers, access, evaluation);
    return declared ? { ...owner, access, ...declared, target: evaluation.target.name } : [];
  });
  const isShared =
    notes.length === evaluations.length && new Set(notes.map(({ names }) => JSON.stringify(names))).size === 1;
  return isShared ? [{ ...notes[0], target: undefined }] : notes;
}

/** What the `writes` and `reads` in a tree declare. */
export function treeDataNotes({ constructs, evaluations }: Synthesis): DataNote[] {
  const holders = constructs.filter((one) => isKind(one, 'task') || isKind(one, 'resource'));
  return holders.flatMap((holder) => {
    const layers = [ownLayer(holder), ...lineageDefaults(holder)];
    if (!layers.some(({ props }) => props.writes !== undefined || props.reads !== undefined)) return [];
    return ACCESSES.flatMap((access) => notesOf(holder, layers, access, evaluations));
  });
}
