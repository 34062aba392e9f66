import { isKnownText } from '../references';

const VERSION = String.raw`(?:\d+!)?\d+(?:\.\d+)*(?:[-_.]?(?:a|b|rc)\d+)?(?:[-_.]?post\d+)?(?:[-_.]?dev\d+)?(?:\+[a-zA-Z\d]+(?:[-_.][a-zA-Z\d]+)*)?`;

/** The package specs that the CLI recognises, which are fewer than pip does. */
const PACKAGE_SPEC = new RegExp(String.raw`^[\w-]+\s?(?:\[.*\])?\s?(?:(?:[=!~<>]=|[<>])\s?${VERSION},?)*$`);

/** Whether a path is in the workspace or in cloud storage, or starts with a reference that may lead there in time. */
export function isRemotePath(path: string): boolean {
  return /^(?:\/|[a-zA-Z][a-zA-Z\d+.-]+:|\$\{(?!resources\.))/.test(path);
}

/** Why Go cannot parse a path as a URL, which the CLI does with each. */
export function urlProblem(path: string): 'percent' | 'colon' | 'control' | undefined {
  if (!/[%:\p{Cc}]/u.test(path)) return undefined;
  if (/^[^#]*[^\P{Cc}\u0080-\u009f]/u.test(path)) return 'control';
  const rest = path.replace(/^[a-zA-Z][a-zA-Z\d+.-]*:/, '');
  const isOpaque = rest !== path && !rest.startsWith('/');
  const unescaped = rest.replace(isOpaque ? /^[^#]*/ : /^([^#?]*)\?[^#]*/, isOpaque ? '' : '$1');
  if (/%(?![\da-f]{2})/i.test(unescaped)) return 'percent';
  return rest === path && /^[^/?#]*:/.test(path) ? 'colon' : undefined;
}

/** The CLI looks past the quotes around a dependency's path. */
export function isRemoteDependency(text: string): boolean {
  return isRemotePath(text.replace(/^["']+/, ''));
}

function isPackage(text: string): boolean {
  const [name, url, more] = text.split(' @ ');
  const isUrl = more === undefined && /^(?!file:)[a-z][a-z\d+.-]*:\//.test(url ?? '');
  return PACKAGE_SPEC.test(isUrl ? name : text);
}

/** Whether the CLI takes an entry of `dependencies` for a local file. */
export function isLocalDependency(text: string): boolean {
  if (text.startsWith('.')) return true;
  return !(/(?:^|\s)-[a-zA-Z\d-]+(?:[\s|=]|$)/.test(text) || isRemoteDependency(text) || isPackage(text));
}

/** Whether a dependency reads as a file to a person too. */
export function looksLikeFile(text: string): boolean {
  return /^\.|^[^@;]*\/|\.(?:whl|jar|zip|gz)$/.test(text);
}

/** Whether the CLI takes a dependency for a local file, although it reads as a package. */
export function isMistakenForFile(text: string): boolean {
  return text !== '' && isKnownText(text) && isLocalDependency(text) && !looksLikeFile(text);
}
