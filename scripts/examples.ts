import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(__dirname, '../examples');

const foldersIn = (path: string): string[] =>
  readdirSync(join(FOLDER, path), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => (path ? `${path}/${name}` : name));

/** The folder of each example, which is a bundle or a project. */
export const EXAMPLE_FOLDERS = foldersIn('').map((name) => ({ name, root: join(FOLDER, name) }));

/** Each bundle of the examples, those of a project included. */
export const EXAMPLE_BUNDLES = foldersIn('')
  .flatMap((name) => [name, ...foldersIn(name)])
  .map((name) => ({ name, root: join(FOLDER, name), isApp: existsSync(join(FOLDER, name, 'bundle.ts')) }))
  .filter(({ root, isApp }) => isApp || existsSync(join(root, 'databricks.yml')));
