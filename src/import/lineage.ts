import { ACCESSES, dataNotesOn, type NoteOwner } from '../model/data-notes';
import { ANY } from '../schema/types';
import type { CodeMember } from './typescript/code';
import { type CodeScope, type Each, mapEach, whereSet } from './typescript/scope';
import { valueCode } from './values';

/** The `writes` and `reads` that comments declare for a job, a task or a pipeline, in the targets that have it. */
export function lineageMembers(owner: NoteOwner, targets: Each<unknown>, scope: CodeScope): CodeMember[] {
  return ACCESSES.flatMap((access) => {
    const lists = mapEach(targets, (_, target) => {
      const notes = dataNotesOn(scope.source.dataNotes, owner, target).filter(
        (note) => note.task === owner.task && note.access === access,
      );
      return notes.length ? notes.flatMap(({ names }) => names) : undefined;
    });
    return whereSet(lists).size ? { key: access, value: valueCode(lists, ANY, scope) } : [];
  });
}
