import { isUtf8 } from 'node:buffer';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { disk, displayPath, foldersUp, pathFrom, realPath, repositoryAround, startOf } from '../../base/files';
import { jsonMapIn } from '../../base/json';
import { CallSite, callingFile } from '../../base/site';
import { quoted } from '../../base/wording';
import { LIMITS } from '../../model/limits';
import { normalizeText, unmarkable, unwritable } from '../../model/write/generated-files';
import { hashOf, PLACEHOLDER, shippedFiles } from '../../synth/shipped-files';

/** Names a file by its package and its place there, which no machine or package manager changes, or else by its text. */
function folderFor(file: string, text: string): string {
  const [folders, top] = [foldersUp(dirname(file)), repositoryAround(dirname(file))];
  for (const folder of top ? folders.slice(0, folders.indexOf(top) + 1) : folders) {
    const { name } = jsonMapIn(normalizeText(startOf(disk, join(folder, 'package.json')))) ?? {};
    if (typeof name === 'string')
      return `${name.replace(/^@/, '').replace(/[^\w-]+/g, '-')}-${hashOf(8, name, pathFrom(folder, file))}`;
  }
  return hashOf(8, text);
}

function readShipped(file: string): string {
  const refuse = (problem: string): never => {
    throw new Error(`the asset ${quoted(displayPath(file))} ${problem}`);
  };
  const kind = disk.kindOf(file);
  if (!kind) refuse('does not exist; a relative path starts at the file that calls Asset.fromPath()');
  if (kind !== 'file') refuse('is not a file; ship each file by itself, or a Python project as a PythonWheel');
  const bytes = disk.read(file, LIMITS.fileBytes + 1);
  if (bytes.length > LIMITS.fileBytes) refuse(`is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`);
  const text = normalizeText(bytes.toString());
  const problem = unwritable(`assets/${basename(file)}`) ?? unmarkable(file, text);
  if (problem) refuse(problem);
  if (!isUtf8(bytes)) refuse('is not saved as UTF-8');
  return text;
}

/** Files that constructs bring with them. */
export class Asset {
  /**
   * A notebook, a script or a SQL file that synth copies below `lakeflow_cdk/`, into each bundle that uses it.
   *
   * The result is a placeholder, for any prop or template string, and no path on disk. Where the Databricks CLI takes a
   * local path, synth writes the copy's; anywhere else, such as in an init script or a parameter, its path in the
   * workspace.
   *
   * @param file - Absolute, or from the file that calls this. Its extension is one that `Bundle.addFile` takes.
   *
   * @example
   * new NotebookTask(job, 'copy', { notebookPath: Asset.fromPath('../notebooks/copy.py') });
   */
  static fromPath(file: string): string {
    if (typeof file !== 'string' || !file) throw new Error('Asset.fromPath() takes the path of a file');
    const path = isAbsolute(file) ? file : resolve(dirname(callingFile(Asset.fromPath, 'Asset.fromPath()')), file);
    const [name, text] = [basename(path), readShipped(path)];
    const folder = folderFor(realPath(path), text);
    const placeholder = PLACEHOLDER + hashOf(16, folder, name, text);
    if (!shippedFiles.has(placeholder))
      shippedFiles.set(placeholder, { name, text, folder, site: new CallSite(Asset.fromPath) });
    return placeholder;
  }

  private constructor() {}
}
