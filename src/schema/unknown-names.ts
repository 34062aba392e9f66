import { KNOWN_CLI } from './generated/version';
import type { Schema } from './types';

/** The CLI whose names a schema holds, as in "not known to ...". */
export function cliOf({ file }: Schema): string {
  return file ? `your Databricks CLI, by its schema ${file}` : `the Databricks CLI ${KNOWN_CLI}`;
}

/** What to do about a name that is right although the schema lacks it. It serves an app and YAML alike. */
export function ifCliIsNewer({ file }: Schema): string {
  return file
    ? `if a newer CLI has it, upgrade and write ${file} again with \`databricks bundle schema\``
    : 'if your CLI is newer, give the output of `databricks bundle schema` to --schema, or to the `schema` prop of an app';
}
