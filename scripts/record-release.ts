// Usage: record-release.ts CHECKOUT NAME
//
// Records what the built CHECKOUT offers in test/release/NAME/. The tests in test/release/ hold the library to it.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { formatApi } from './release/api';
import { commandsAndFlags, output, type Run, ruleIds } from './release/command-line';
import { declarationsOf } from './release/compiler';
import { appsIn, deployment, foldersIn, hasEvents, setUp, targetsOf, timeline } from './release/examples';
import { jsonKeys } from './release/json-keys';
import { readApi } from './release/read-api';

type Files = [path: string, text: string][];

const [given, name = ''] = process.argv.slice(2);
if (!/^\w[\w.-]*$/.test(name)) fail('usage: record-release.ts CHECKOUT NAME, with a NAME such as 1.2.0');
const checkout = resolve(given);
const destination = join(__dirname, '../test/release', name);
if (!existsSync(declarationsOf(checkout).entry)) fail(`${given} has no lib/index.d.ts; build it first`);
if (existsSync(destination)) fail(`${name} is already recorded; remove test/release/${name} to record it again`);

const run: Run = async (cwd, args) =>
  spawnSync(process.execPath, [join(checkout, 'bin/lakeflow-cdk.js'), ...args], { cwd, encoding: 'utf8' });
const lines = (list: readonly string[]): string => `${list.join('\n')}\n`;
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

async function surface(scratch: string): Promise<Files> {
  return [
    ['api.txt', formatApi(readApi(declarationsOf(checkout)))],
    ['commands.txt', lines(await commandsAndFlags(run))],
    ['rules.txt', lines(await ruleIds(run))],
    ['json-keys.txt', lines(await jsonKeys(run, mkdtempSync(join(scratch, 'json-'))))],
  ];
}

async function results(example: string, scratch: string): Promise<Files> {
  const root = setUp(join(checkout, 'examples', example), mkdtempSync(join(scratch, 'example-')), checkout);
  // The example's generated files stand for what this release writes, so they have to be up to date.
  await output(run, root, ['synth', '--check']);
  const files: Files = [];
  for (const target of targetsOf(root)) {
    const file = `${example}.${target}.json`;
    files.push([`deployed/${file}`, json(await deployment(run, root, target))]);
    if (hasEvents(root)) files.push([`timelines/${file}`, json(await timeline(run, root, 'bundle.ts', target))]);
  }
  return files;
}

async function record(scratch: string): Promise<void> {
  const examples = foldersIn(join(checkout, 'examples'));
  const files = await surface(scratch);
  for (const example of appsIn(join(checkout, 'examples'))) files.push(...(await results(example, scratch)));
  for (const [path, text] of files) {
    mkdirSync(dirname(join(destination, path)), { recursive: true });
    writeFileSync(join(destination, path), text);
  }
  for (const example of examples)
    cpSync(join(checkout, 'examples', example), join(destination, 'examples', example), { recursive: true });
}

const scratch = mkdtempSync(join(tmpdir(), 'lakeflow-release-'));
void record(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
