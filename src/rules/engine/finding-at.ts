import { get, type Path } from '../../base/json';
import type { Finding } from '../../model/findings';
import { originsOnPath } from '../../model/origins';

/** A path with tasks named by key, since their order differs from the file's and between targets. */
function withTaskKeys(root: unknown, path: Path): Path {
  let value = root;
  return path.map((key) => {
    value = get(value, key);
    const name = typeof key === 'number' ? get(value, 'task_key') : undefined;
    return typeof name === 'string' && name ? name : key;
  });
}

/** The path and the origins of a finding about a place in the model. */
export function placeOf(root: object, at: Path): Pick<Finding, 'path' | 'origins'> {
  return { path: withTaskKeys(root, at), origins: originsOnPath(root, at) };
}
