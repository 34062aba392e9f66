import { extname, resolve } from 'node:path';
import type { Files } from '../../base/files';
import { isMap, jsonMapIn } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import type { BundleSource } from '../bundle';
import { LIMITS } from '../limits';

const COMMENTS = new Map(Object.entries({ '.py': '#', '.r': '#', '.scala': '//', '.sql': '--' }));

/** What the CLI takes a path to lead to. It refuses a `broken notebook` whatever is wanted. */
export type FileKind = 'notebook' | 'broken notebook' | 'file' | 'directory';

/** The first line that makes a source file of this name a notebook. Unset if none does. */
export function notebookHeader(file: string): string | undefined {
  const comment = COMMENTS.get(extname(file).toLowerCase());
  return comment && `${comment} Databricks notebook source`;
}

/** As much of a file's first line as a notebook's header takes. */
export function firstLine(files: Files, file: string): string {
  return files.read(file, 40).toString().split(/\r?\n/, 1)[0];
}

/** One that is too large to read is given the benefit of the doubt. */
function isJupyter(files: Files, file: string): boolean {
  const bytes = files.read(file, LIMITS.fileBytes);
  if (bytes.length === LIMITS.fileBytes) return true;
  const { cells, metadata, nbformat } = jsonMapIn(bytes.toString()) ?? {};
  return Array.isArray(cells) && isMap(metadata) && typeof nbformat === 'number' && nbformat >= 4;
}

function inspect(files: Files, file: string): FileKind | undefined {
  const kind = files.kindOf(file);
  if (kind !== 'file') return kind && (kind === 'folder' ? 'directory' : 'file');
  try {
    if (extname(file).toLowerCase() === '.ipynb') return isJupyter(files, file) ? 'notebook' : 'broken notebook';
    return firstLine(files, file) === notebookHeader(file) ? 'notebook' : 'file';
  } catch {
    return undefined; // The CLI cannot read it either.
  }
}

/** What is at a path from the bundle's root. Hundreds of jobs share a few notebooks, so each is looked at once. */
export const finderOf = memo(({ files, root }: BundleSource) =>
  memoByText((path) => inspect(files, resolve(root, path))),
);
