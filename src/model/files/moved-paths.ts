// A resource that is written to a file in another folder than the bundle's root.
import { eachString, getIn, type JsonMap, type Path } from '../../base/json';
import { resourceType } from '../../schema/types';
import { setIn } from '../origins';
import { localPaths } from './paths';

/** A path from the bundle's root, as one from a folder below it. A reference in it may stand for any number of steps. */
function seenFrom(folder: string, path: string): string {
  const [up, down] = [folder.split('/'), path.replace(/^(?:\.\/+)+|^\.$/, '').split('/')];
  while (up.length && up[0] === down[0] && down.length > 1) {
    up.shift();
    down.shift();
  }
  return [...(up.length ? up.map(() => '..') : ['.']), ...down].join('/');
}

/**
 * A resource whose local paths lead from `folder` to where they led from the root. `substituted` shows which references
 * stand for such paths. Those that nothing can be put in front of are `stuck`.
 */
export function pathsFrom(
  folder: string,
  kind: string,
  written: JsonMap,
  substituted: JsonMap,
): { resource: JsonMap; stuck: Path[] } {
  let resource = written;
  const stuck: Path[] = [];
  // Nothing says which fields of such a type the CLI takes for paths.
  if (resourceType(kind).kind !== 'object')
    eachString(substituted, './', (text, at) => void (/^\.\.?\//.test(text) && stuck.push([...at])));
  for (const { at, kind: wanted, path, flag } of localPaths(kind, substituted)) {
    const text = getIn(written, at);
    // A path inside a complex variable starts at the file of that variable.
    if (wanted === 'absolute' || wanted === 'unreadable' || typeof text !== 'string') continue;
    // A field of a resource, such as the path of a volume, is put in only after the folder has been.
    if (path.startsWith('${') || !text.startsWith(flag)) stuck.push(at);
    else resource = setIn(resource, at, flag + seenFrom(folder, flag ? text.slice(flag.length).trim() : text));
  }
  return { resource, stuck };
}
