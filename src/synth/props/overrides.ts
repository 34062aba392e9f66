import { get, isMap, type JsonMap, type Path } from '../../base/json';
import { type Origin, setIn } from '../../model/origins';
import { ANY } from '../../schema/types';
import type { DeclaredNode } from '../tree/nodes';
import { FAILED } from './brands';
import { convert, placeOfGiven } from './convert';
import type { Evaluation } from './evaluation';

/** One call of `addOverride` or `addDeletionOverride`. */
export interface PathOverride {
  readonly path: Path;
  readonly value: unknown;
  readonly deletes: boolean;
  readonly origin: Origin;
}

/** The path with list items as indexes, or the reason why it leads nowhere. */
function locate(root: JsonMap, { path, deletes }: PathOverride): Path | string {
  let value: unknown = root;
  const steps: (string | number)[] = [];
  for (const step of path) {
    let key: string | number = String(step);
    if (Array.isArray(value)) {
      const named = value.findIndex((item) =>
        ['task_key', 'job_cluster_key', 'environment_key', 'name'].some(
          (field) => isMap(item) && (item.task_key ?? item[field]) === step,
        ),
      );
      key = /^\d+$/.test(String(step)) && (typeof step === 'number' || named < 0) ? Number(step) : named;
      if (!deletes && (key < 0 || key > value.length)) return `the list ${steps.join('.')} has no item '${step}'`;
    } else if (value !== undefined && !isMap(value) && !deletes) {
      return `${steps.join('.')} is not a mapping`;
    }
    steps.push(key);
    value = get(value, key);
  }
  return steps;
}

/** The `definition` of `owner`, with its overrides, or only these, applied in order. */
export function applyOverrides(
  definition: JsonMap,
  owner: DeclaredNode,
  evaluation: Evaluation,
  overrides = owner._overrides ?? [],
): JsonMap {
  return overrides.reduce((result, override) => {
    const { origin } = placeOfGiven(override.value, { evaluation, origin: override.origin });
    const value = convert(override.value, ANY, { evaluation, origin }, String(override.path.at(-1)));
    if (value === FAILED || (value === undefined && !override.deletes)) return result;
    const path = locate(result, override);
    if (typeof path === 'string') {
      evaluation.report('invalid-override', origin, `the override '${override.path.join('.')}' leads nowhere: ${path}`);
      return result;
    }
    const changed = setIn(result, path, value ?? undefined, origin);
    evaluation.history?.record(owner, { layer: 'override', origin }, changed);
    return changed;
  }, definition);
}
