import { asMap, get, getIn, isMap, type JsonMap } from '../base/json';
import type { BundleSource } from '../model/bundle';
import { originAt, setIn, without } from '../model/origins';
import { resolveTarget } from '../model/resolve/resolve';
import type { Secrets } from '../model/secrets';
import type { LoadedBundle } from './loaded-bundle';

/** The variables that a `variable-overrides.json` sets in a target. */
function overridden({ document }: BundleSource, target: string): string[] {
  return Object.entries(asMap(getIn(document, ['targets', target, 'variables']))).flatMap(([name, variable]) =>
    originAt(variable, 'default')?.site.file?.endsWith('variable-overrides.json') ? name : [],
  );
}

/** The variables of a target whose values come from outside the project's files. */
export function withheldVariables(source: BundleSource, target: string, passed: readonly string[]): string[] {
  return [
    ...passed.filter((name) => get(source.document.variables, name) !== undefined),
    ...overridden(source, target),
  ];
}

function withoutValue(document: JsonMap, target: string, name: string): JsonMap {
  const variable = get(document.variables, name);
  const bare = setIn(document, ['targets', target, 'variables', name], undefined);
  return isMap(variable) ? setIn(bare, ['variables', name], without(variable, ['default', 'value', 'lookup'])) : bare;
}

/** One bundle as rules check it, and as it is shown. */
export interface Withheld {
  readonly checked: LoadedBundle;
  readonly shown: LoadedBundle;
}

/**
 * A bundle in which some variables of each target have no value, as if they were passed at deploy time. Their
 * references then stay as they are, so no name, message or time can give a value away. What is shown also lacks the
 * secrets that are written in it.
 */
export function withholding(
  bundle: LoadedBundle,
  namesIn: (target: string) => readonly string[],
  secrets: Secrets,
  user: string | undefined,
): Withheld {
  const { source } = bundle;
  const resolve = (whole: JsonMap, target: string) => {
    const document = namesIn(target).reduce((result, name) => withoutValue(result, target, name), whole);
    return resolveTarget(document === source.document ? source : { ...source, document }, target, { user });
  };
  const checked = bundle.resolvedBy((target) => resolve(source.document, target));
  const hidden = secrets.hideInVariables(source.document);
  const shown = bundle.resolvedBy((target) => {
    const resolution = hidden === source.document ? checked.resolutions(target)[0] : resolve(hidden, target);
    return { ...resolution, bundle: secrets.hideIn(resolution.bundle) };
  });
  return { checked, shown };
}
