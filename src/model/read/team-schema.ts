import { UsageError } from '../../base/errors';
import { disk, displayPath } from '../../base/files';
import generated from '../../schema/generated/schema.json';
import { Schema } from '../../schema/types';
import { readText, Unreadable } from './yaml/text';

function parse(file: string): unknown {
  const text = readText(disk, file);
  if (!text.trim()) throw new SyntaxError('it is empty');
  try {
    return JSON.parse(text);
  } catch {
    throw new SyntaxError(text.trimStart().startsWith('{') ? 'its JSON is broken or cut short' : 'it is not JSON');
  }
}

/**
 * The schema in a file that `databricks bundle schema` wrote. Anything else is a usage error.
 *
 * @param file - An absolute path.
 * @param place - What the error starts with: the flag or the line that names the file.
 */
export function readTeamSchema(file: string, place: string): Schema {
  // Few runs have a schema, so the rest do not load its reader.
  const { extract, NotASchema }: typeof import('../../schema/extract') = require('../../schema/extract');
  const refuse = (problem: string): UsageError =>
    new UsageError(`${place}: ${displayPath(file)} ${problem}; give a file that \`databricks bundle schema\` wrote`);
  if (!disk.kindOf(file)) throw refuse('does not exist');
  try {
    return new Schema(extract(parse(file), generated), file);
  } catch (error) {
    if (error instanceof RangeError) throw refuse('is not a bundle schema: it nests too deeply');
    if (error instanceof Unreadable)
      throw refuse(`is not a bundle schema: ${error.message.replace(/^the file/, 'it').replace(/, so the CLI.*/, '')}`);
    if (error instanceof NotASchema || error instanceof SyntaxError)
      throw refuse(`is not a bundle schema: ${error.message}`);
    throw error;
  }
}
