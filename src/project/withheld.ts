import { asMap, isMap, type JsonMap } from '../base/json';
import type { BundleSource } from '../model/bundle';
import { mapChildren, originAt, setIn, without } from '../model/origins';
import { secretVariables } from '../model/secrets';

/** The variables that a `variable-overrides.json` sets in some target. */
function overridden({ document }: BundleSource): string[] {
  return Object.values(asMap(document.targets)).flatMap((target) =>
    Object.entries(asMap(asMap(target).variables)).flatMap(([name, variable]) =>
      originAt(variable, 'default')?.site.file?.endsWith('variable-overrides.json') ? name : [],
    ),
  );
}

/** The variables whose values are not to be shown: those that are given from outside the files, and secret ones. */
export function withheldVariables(sources: readonly BundleSource[], passed: readonly string[]): string[] {
  const own = sources.flatMap((source) => [...overridden(source), ...secretVariables(source.document)]);
  return [...new Set([...passed, ...own])].sort();
}

/**
 * A bundle in which these variables have no value, as if they were passed at deploy time. Their references then stay as
 * they are, so no name, message or time can give a value away.
 */
export function withholding(source: BundleSource, names: readonly string[]): BundleSource {
  if (!names.length) return source;
  const { variables, targets } = source.document;
  let document: JsonMap = source.document;
  if (isMap(variables)) {
    const bare = mapChildren(variables, (variable, name) =>
      names.includes(String(name)) ? without(variable, ['default', 'value', 'lookup']) : variable,
    );
    document = setIn(document, ['variables'], bare);
  }
  for (const target of Object.keys(asMap(targets)))
    for (const name of names) document = setIn(document, ['targets', target, 'variables', name], undefined);
  return { ...source, document };
}
