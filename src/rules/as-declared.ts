import { asMap, get, type JsonMap } from '../base/json';
import type { Reporter, ResourceContext } from './built-in';

/** The resource that a rule is looking at as it was before presets and the CLI's own changes, and a way to report it. */
export function asDeclared({ resolution: { declared }, kind, key, reportIn }: ResourceContext): {
  resource: JsonMap;
  report: Reporter;
} {
  return {
    resource: asMap(get(get(declared, kind), key)),
    report: (message, options = {}) =>
      reportIn({ resources: declared }, message, { ...options, at: ['resources', kind, key, ...(options.at ?? [])] }),
  };
}
