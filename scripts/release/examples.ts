import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { output, type Run } from './command-line';

/** The values of a resolved model by their paths, such as `resources.jobs.report.tasks[build].run_if`. */
export type Deployment = Record<string, unknown>;

/** The packages that the examples import, other than the library. */
const IMPORTED = ['constructs', 'zod'];

export const foldersIn = (parent: string): string[] =>
  readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

export const hasEvents = (example: string): boolean => existsSync(join(example, 'events.yml'));

export const targetsOf = (example: string): string[] =>
  Object.keys(parse(readFileSync(join(example, 'databricks.yml'), 'utf8')).targets);

/** Copies an example into an empty folder, where it finds the packages of `checkout`. */
export function setUp(example: string, emptyFolder: string, checkout: string): string {
  cpSync(example, emptyFolder, { recursive: true });
  mkdirSync(join(emptyFolder, 'node_modules'));
  for (const name of IMPORTED)
    symlinkSync(
      realpathSync(join(checkout, 'node_modules', name)),
      join(emptyFolder, 'node_modules', name),
      'junction',
    );
  return emptyFolder;
}

/** What the generated files in `root` deploy to a target. */
export async function deployment(run: Run, root: string, target: string): Promise<Deployment> {
  const args = ['resolve', 'databricks.yml', '--target', target, '--user', 'deployer@example.com', '--format', 'json'];
  // `target` describes the target to rules, and is not deployed.
  const { target: _, ...model } = JSON.parse(await output(run, root, args));
  return Object.fromEntries(Object.entries(model).flatMap(([key, value]) => leaves(value, key)));
}

function leaves(value: unknown, path: string): [string, unknown][] {
  if (typeof value !== 'object' || value === null || !Object.keys(value).length) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) =>
    leaves(inner, Array.isArray(value) ? `${path}[${inner?.task_key ?? key}]` : `${path}.${key}`),
  );
}

/** The runs that the `events.yml` in `root` leads to in a target. */
export async function timeline(run: Run, root: string, source: string, target: string): Promise<object> {
  const args = ['timeline', source, '--target', target, '--events', 'events.yml', '--format', 'json'];
  return JSON.parse(await output(run, root, args));
}

/** The examples that are one app. The others are projects. */
export const appsIn = (folder: string): string[] =>
  foldersIn(folder).filter((name) => existsSync(join(folder, name, 'bundle.ts')));
