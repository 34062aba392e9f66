import { getIn, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { originsOnPath, setIn } from '../origins';

/** `resource` with a value that the user did not write. Findings about it point at the block that holds it. */
export function fill(resource: JsonMap, at: Path, value: Json): JsonMap {
  const near = originsOnPath(resource, at.slice(0, -1)).at(-1);
  return setIn(resource, at, value, near && { ...near, layer: 'preset' });
}

/** The same, but only if the block is there and has no such value, or an empty one. */
export function fillEmpty(resource: JsonMap, at: Path, value: Json): JsonMap {
  return isMap(getIn(resource, at.slice(0, -1))) && !getIn(resource, at) ? fill(resource, at, value) : resource;
}
