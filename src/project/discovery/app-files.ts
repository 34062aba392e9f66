// What the text of a module says about whether it is an app. Nothing is run.
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { disk, foldersUp, startOf } from '../../base/files';

const LIBRARY = 'lakeflow-cdk';
const MAX_MODULES = 500;
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const ENDINGS = ['', '.ts', '.mts', '.cts', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'];

const isFile = (path: string): boolean => disk.kindOf(path) === 'file';

/** The file that an import leads to. A package stands as its `package.json`. */
function importedFile(specifier: string, from: string): string | undefined {
  if (specifier.startsWith('.')) {
    const path = resolve(dirname(from), specifier).replace(/\.[cm]?js$/, '');
    return ENDINGS.map((ending) => path + ending).find(isFile);
  }
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return foldersUp(dirname(from))
    .map((folder) => join(folder, 'node_modules', name, 'package.json'))
    .find(isFile);
}

/** Whether a module, or something that it imports at any remove, names this library. */
export function usesLibrary(file: string): boolean {
  const found = new Set([file]);
  for (const one of found) {
    const text = startOf(disk, one);
    if (text.includes(LIBRARY)) return true;
    for (const [, specifier] of found.size < MAX_MODULES ? text.matchAll(SPECIFIER) : [])
      found.add(importedFile(specifier, one) ?? one);
  }
  return false;
}

/** Whether a module ends as an app does. */
export function mayGiveBundle(file: string): boolean {
  return /\bexport default\b|\bdefault\s*[,}]|\bmodule\.exports\b|\.synth\(/.test(startOf(disk, file));
}

/** Whether a module imports what is neither a file, a package nor Node's, and so may reach the library by a path alias. */
export function usesAlias(file: string): boolean {
  const specifiers = [...startOf(disk, file).matchAll(SPECIFIER)].map(([, specifier]) => specifier);
  return specifiers.some((one) => !one.startsWith('.') && !isBuiltin(one) && !importedFile(one, file));
}
