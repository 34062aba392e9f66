import { join } from 'node:path';
import type { Files } from './files';
import { compareText } from './json';

/** Whether a path has any of the wildcards of Go's `filepath.Glob`. */
export function isGlob(path: string): boolean {
  return /[*?[]/.test(path);
}

/** A test for one character, or `*`. */
type GlobPiece = RegExp | '*';

function tokenize(segment: string): GlobPiece[] {
  const literal = (char: string): string => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return [...segment.matchAll(/\[(\^?)([^\]]+)\]|\\?(.)/gsu)].map(([whole, negated, members, char]) => {
    if (whole === '*') return '*';
    if (whole === '?') return /./su;
    if (members === undefined) return new RegExp(literal(char), 'u');
    const ranges = [...members.matchAll(/(.)(?:-(.))?/gsu)].filter(([, from, to = from]) => compareText(from, to) <= 0);
    return new RegExp(
      `[${negated}${ranges.map(([, from, to = from]) => `${literal(from)}-${literal(to)}`).join('')}]`,
      'u',
    );
  });
}

/** Goes back only to the latest star, so that no pattern takes exponential time. */
function matches(tokens: readonly GlobPiece[], name: string): boolean {
  const chars = [...name];
  let [token, char, star, starChar] = [0, 0, -1, 0];
  while (char < chars.length) {
    const test = tokens[token];
    if (test === '*') [star, starChar] = [token++, char];
    else if (test?.test(chars[char])) [token, char] = [token + 1, char + 1];
    else if (star >= 0) [token, char] = [star + 1, ++starChar];
    else return false;
  }
  return tokens.slice(token).every((rest) => rest === '*');
}

/** The paths below `root` that match, as Go's `filepath.Glob` finds them: `**` does not recurse, and there are no braces. */
export function glob(files: Pick<Files, 'kindOf' | 'list' | 'isLink'>, root: string, pattern: string): string[] {
  let paths = [root];
  for (const segment of pattern.split('/')) {
    const tokens = isGlob(segment) ? tokenize(segment) : undefined;
    const found = paths.flatMap((folder) =>
      (tokens ? files.list(folder).filter((name) => matches(tokens, name)) : [segment]).map((name) =>
        join(folder, name),
      ),
    );
    // After `*/..` each folder is there many times over.
    paths = [...new Set(found)];
  }
  return paths.filter((path) => files.kindOf(path) || files.isLink?.(path)).sort(compareText);
}

/** Whether Go can read a pattern: each `[` is closed, with something inside. */
export function isValidGlob(pattern: string): boolean {
  return !pattern.replace(/\\.|\[\^?(?:\\.|[^\]\\]){1,200}\]/gs, '').includes('[');
}

/**
 * A test of paths against a line of `.gitignore`, as the library that the CLI uses reads one: `?` is no wildcard, and a
 * pattern may start at any depth, unless it starts with `/` or ends in a folder and `*.`.
 */
export function ignorePattern(pattern: string): (path: string) => boolean {
  const steps = pattern.split('/').filter(Boolean);
  const isAnchored = /^\/|[^/+]\/.*\*\./.test(pattern);
  const tests = [...(isAnchored ? [] : ['**']), ...steps, '**'].map((step) =>
    step === '**' ? undefined : tokenize(step.replaceAll('?', '\\?')),
  );
  // Most patterns do not match most paths, which their first plain word shows at once.
  const word = /^[*/]*([\w.-]*)/.exec(pattern)?.[1] ?? '';
  return (path) => {
    if (!path.includes(word)) return false;
    const names = path.split('/');
    // How many names the steps so far can have used up.
    let used = [0];
    for (const test of tests) {
      if (!used.length) return false;
      const [least] = used;
      used = test
        ? used.filter((count) => count < names.length && matches(test, names[count])).map((count) => count + 1)
        : Array.from({ length: names.length - least + 1 }, (_, more) => least + more);
    }
    return used.length > 0;
  };
}

/** Whether `text` is the pieces in their order, with anything between them. */
export function matchesWithGaps(pieces: readonly string[], text: string): boolean {
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (pieces.length === 1) return text === first;
  let end = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, end);
    if (found < 0) return false;
    end = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}
