import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { output, type Run } from './command-line';

// Every recorded release is held to what these inputs give, so they may gain something but not lose it.
const app = (body: string): string => `import * as cdk from 'lakeflow-cdk';
const bundle = new cdk.Bundle('sample');
new cdk.Target(bundle, 'dev', { mode: 'development', previews: ['multiple-triggers'], fileEvents: true });
const job = new cdk.Job(bundle, 'orders');
new cdk.NotebookTask(job, 'load', { notebookPath: '/Workspace/load' });
${body}
export default bundle;
`;

const FILES = {
  'scheduled.ts': app(`const twin = new cdk.Job(bundle, 'refunds');
new cdk.RunJobTask(twin, 'run', { job });
for (const one of [job, twin]) new cdk.Schedule(one, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC', paused: false });`),
  'manual.ts': app(''),
  'faulty.ts': app("for (const id of ['a', 'b']) new cdk.NotebookTask(job, id, { notebookPath: './missing.py' });"),
};

const CALLS = [
  { args: ['validate', 'faulty.ts'], status: 1 },
  { args: ['diff', 'scheduled.ts', 'manual.ts'], status: 0 },
  { args: ['timeline', 'scheduled.ts', '--from', '2027-01-04T00:00', '--run-duration', '10m'], status: 0 },
  { args: ['resolve', 'scheduled.ts'], status: 0 },
  { args: ['impact', 'refunds', 'scheduled.ts'], status: 0 },
];

/** A line for each key that the commands print as JSON, with the type of its value. */
export async function jsonKeys(run: Run, emptyFolder: string): Promise<string[]> {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(emptyFolder, name), text);
  const keys: string[] = [];
  for (const { args, status } of CALLS) {
    // An earlier release may lack a command.
    if ((await run(emptyFolder, [args[0], '--help'])).status !== 0) continue;
    keys.push(
      ...keysOf(JSON.parse(await output(run, emptyFolder, [...args, '--format', 'json'], status)), `${args[0]} `),
    );
  }
  return [...new Set(keys)].sort();
}

function keysOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => keysOf(inner, `${path}.${key}`));
}
