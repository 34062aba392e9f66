import { stringify } from 'yaml';

export const ROOT_FILE = 'databricks.yml';

/** The files of a case by path. A case gives either a folder of files, or only its root file. */
export const filesOf = (input) => (typeof input === 'string' || input.bundle ? { [ROOT_FILE]: input } : input);

/** The same keys, with `bundle` first and `targets` last, as a person would write them. */
export function inUsualOrder({ bundle, targets, ...rest }) {
  return { bundle, ...rest, targets };
}

/** Without aliases, since a finding in an alias is reported at its anchor. */
const textOf = (content) =>
  typeof content === 'string'
    ? content
    : stringify(inUsualOrder(content), { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 });

/** The text of each file of a case. */
export const textsOf = (input) =>
  Object.fromEntries(Object.entries(filesOf(input)).map(([path, content]) => [path, textOf(content)]));
