// The certain edits of `validate`: made by `--fix`, and offered in SARIF.
import { InputError } from '../base/errors';
import { disk, displayPath } from '../base/files';
import { counted, printable } from '../base/wording';
import type { Diagnostic } from '../model/diagnostics';
import type { Edit } from '../model/write/edits';
import { applyChanges } from '../model/write/output';
import { Mending } from '../project/findings/mending';
import { collate } from '../rules/engine/collate';
import type { Arguments, Io } from './command';
import { inspect } from './validation';

const mendingFor = (args: Arguments, io: Io): Mending => new Mending((edited) => inspect(args, io, edited));

/** Makes the edits, and says so on standard error. */
export async function fixFiles(args: Arguments, io: Io): Promise<void> {
  const { files, left } = await mendingFor(args, io).mendAll();
  const edited = files.find(
    ({ file, before }) => !disk.kindOf(file) || disk.read(file, Infinity).toString() !== before,
  );
  if (edited)
    throw new InputError(`${displayPath(edited.file)} has changed meanwhile, so nothing is fixed; run it again`);
  applyChanges(files);
  for (const { file, edits } of files)
    io.err.write(`made ${counted(edits, 'edit')} in ${printable(displayPath(file))}\n`);
  for (const { edit, mended } of left) {
    const place = `${printable(displayPath(edit.file))}:${edit.line}`;
    io.err.write(`left ${mended[0].finding.rule} at ${place} to you, since its edit would bring another finding\n`);
  }
}

const idOf = ({ rule, location, message }: Diagnostic): string => JSON.stringify([rule, location, message]);

/** Gives the edit that mends a finding, if one is certain. Findings that share an edit get it once, since it is made once. */
export async function editsOf(
  diagnostics: readonly Diagnostic[],
  args: Arguments,
  io: Io,
): Promise<(Edit | undefined)[]> {
  const edits = new Map(
    (await mendingFor(args, io).edits()).flatMap(({ edit, mended }) =>
      mended.map(({ finding, source }) => [idOf(collate([finding], [finding.target], source)[0]), edit] as const),
    ),
  );
  const unused = new Set<Edit | undefined>(edits.values());
  return diagnostics.map((one) => edits.get(idOf(one))).map((edit) => (unused.delete(edit) ? edit : undefined));
}
