import type { List, Value } from '../base/value';
import { type Declaration, kindOf } from '../constructs/core/declaration';
import { FAILED } from '../constructs/core/per-target';
import type { Resource, ResourceProps } from '../constructs/core/resource';
import { ACCESSES, type Access, type DataNote, type NoteOwner } from '../model/data-notes';
import type { Origin } from '../model/origins';
import { pureReference } from '../model/references';
import { ANY } from '../schema/types';
import { convert } from './props/convert';
import type { Evaluation } from './props/evaluation';
import type { Tree } from './tree/tree';

/** What a task, a job or a pipeline does to tables and folders. None of it is deployed. */
export interface LineageProps {
  /**
   * The tables (`catalog.schema.table`) and folders (`/Volumes/...` or a cloud URL) that it writes. The list replaces
   * what would be read from its code, and an empty one says that it writes nothing.
   *
   * @default - read from its code where the names are certain, and otherwise unknown
   */
  readonly writes?: Value<List<string>> | null;

  /**
   * The tables and folders that it reads. The list replaces what would be read from its code.
   *
   * @default - read from its code where the names are certain
   */
  readonly reads?: Value<List<string>> | null;
}

/** Props, and the line that gave them. */
interface Layer {
  readonly props: LineageProps;
  readonly origin: Origin;
}

/** A task or a resource. */
interface Holder extends Declaration, Pick<Resource, 'key'> {
  readonly _props: LineageProps & ResourceProps;
  /** The defaults that reach it, nearest first. */
  _lineageDefaults?(): readonly Layer[];
}

/** A task after its job and its loop, or a resource by itself. */
function chainTo(holder: Holder): Holder[] {
  return holder._owner ? [...chainTo(holder._owner as Holder), holder] : [holder];
}

/** The list of the nearest layer that has one in this target. `null` ends the search. */
function declaredIn(
  layers: readonly Layer[],
  access: Access,
  evaluation: Evaluation,
): Pick<DataNote, 'names' | 'origin'> | undefined {
  for (const { props, origin } of layers) {
    const value = convert(props[access], ANY, { evaluation, origin }, access);
    if (value === undefined) continue;
    const names = pureReference(value) ? [value] : value;
    if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return { names, origin };
    if (value !== null && value !== FAILED)
      evaluation.report(
        'wrong-type',
        origin,
        `\`${access}\` must be a list of names`,
        "write it as ['shop.raw.orders']",
      );
    break;
  }
  return undefined;
}

function notesOf(
  holder: Holder,
  layers: readonly Layer[],
  access: Access,
  evaluations: readonly Evaluation[],
): DataNote[] {
  const chain = chainTo(holder);
  const { resourceType: section, key } = chain[0] as Holder & Resource;
  if (section !== 'jobs' && section !== 'pipelines') return [];
  const owner: NoteOwner = { section, key, task: chain[1]?.key };
  const notes = evaluations.flatMap((evaluation) => {
    const isThere = chain.every((one) => evaluation.includes(one._props.onlyIn, one._origin));
    const declared = isThere && declaredIn(layers, access, evaluation);
    return declared ? { ...owner, access, ...declared, target: evaluation.target.name } : [];
  });
  const isShared =
    notes.length === evaluations.length && new Set(notes.map(({ names }) => JSON.stringify(names))).size === 1;
  return isShared ? [{ ...notes[0], target: undefined }] : notes;
}

/** What the `writes` and `reads` in a tree declare. */
export function treeDataNotes({ constructs }: Tree, evaluations: readonly Evaluation[]): DataNote[] {
  const holders = constructs.filter((one) => kindOf(one) === 'task' || kindOf(one) === 'resource') as Holder[];
  return holders.flatMap((holder) => {
    const layers = [{ props: holder._props, origin: holder._origin }, ...(holder._lineageDefaults?.() ?? [])];
    if (!layers.some(({ props }) => props.writes !== undefined || props.reads !== undefined)) return [];
    return ACCESSES.flatMap((access) => notesOf(holder, layers, access, evaluations));
  });
}
