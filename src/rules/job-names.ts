import { asList, get, getIn, type Json } from '../base/json';
import { layersOf } from '../model/bundle';
import type { JobContext } from './built-in';

/**
 * The `field` of each item of a list of the job, in this target and in any other. A name that only another target has is
 * no slip.
 */
export function namesInAnyTarget({ job, key, source }: JobContext, list: string, field: string): string[] {
  const definitions = [job, ...layersOf(source).map((layer) => getIn(layer, ['resources', 'jobs', key]))];
  const items = definitions.flatMap((one) => asList(get(one, list) as Json[]));
  return items
    .flatMap((item) => [get(item, field), getIn(item, ['for_each_task', 'task', field])])
    .filter((name) => typeof name === 'string');
}
