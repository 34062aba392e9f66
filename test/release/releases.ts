import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersIn } from '../../scripts/release/examples';

/** Each folder here is a release, written by `tsx scripts/record-release.ts CHECKOUT NAME` and never edited. */
export const RELEASES = foldersIn(__dirname);

export const pathIn = (release: string, ...path: string[]): string => join(__dirname, release, ...path);

export const recorded = (release: string, path: string): string => readFileSync(pathIn(release, path), 'utf8');
