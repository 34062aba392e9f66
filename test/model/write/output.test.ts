import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, folder, run, runProcess, writeFiles } from '../../support';
import { app } from '../../support/apps';

const version = (word) =>
  app(`bundle.addFile('extra.py', '${word}'); job.addOverride('description', '${word}'.repeat(2000));`);
const contents = (root) => ['databricks.yml', 'extra.py'].map((name) => readFileSync(join(root, name), 'utf8'));

/** Makes the `step`th call that changes the disk fail: half-way through, if it is a write. */
const SABOTAGE = `const fs = require('node:fs');
let calls = 0, armed = false;
for (const name of ['openSync', 'writeFileSync', 'fsyncSync', 'renameSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    armed ||= name === 'openSync' && String(args[0]).endsWith('.tmp');
    if (!armed || (name === 'openSync' && args[1] !== 'wx') || ++calls !== Number(process.env.STEP)) return real(...args);
    if (name === 'writeFileSync') real(args[0], args[1].slice(0, args[1].length / 2));
    if (process.env.HOW === 'kill') process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  };
}`;

const synthesized = async (word) => {
  const root = folder({ 'bundle.ts': version(word), 'sabotage.js': SABOTAGE });
  await run(root, ['synth']);
  return root;
};
const [OLD, NEW] = [[], []];
beforeAll(async () => {
  OLD.push(...contents(await synthesized('old')));
  NEW.push(...contents(await synthesized('new')));
});

describe.each([1, 2, 3, 4, 5, 6, 7, 8])('at step %i of writing', (step) => {
  test.each(['kill', 'full'])('%s leaves each file old or new, never a part', (how) => {
    const root = folder({
      'bundle.ts': version('new'),
      'sabotage.js': SABOTAGE,
      'databricks.yml': OLD[0],
      'extra.py': OLD[1],
    });
    const { status, stderr } = runProcess(root, ['synth'], {
      STEP: String(step),
      HOW: how,
      NODE_OPTIONS: '--require ./sabotage.js',
    });
    expect(status).not.toBe(0);
    // Only the last step, the second rename, comes after a file has been replaced.
    expect(contents(root)).toEqual(step < 8 ? OLD : [OLD[0], NEW[1]]);
    if (how === 'full')
      expect([stderr, readdirSync(root).length]).toEqual([
        expect.stringMatching(/^error: cannot write \S+: no space left on device\n$/),
        4,
      ]);
  });
});

test('what a killed synth left is removed later, once it is old', async () => {
  const [stale, fresh] = ['0', '1'].map((digit) => `.databricks.yml.${digit.repeat(36)}.tmp`);
  const root = folder({ 'bundle.ts': version('new'), [stale]: '', [fresh]: '' });
  utimesSync(join(root, stale), 0, 0);
  await run(root, ['synth']);
  expect(readdirSync(root).filter((name) => name.endsWith('.tmp'))).toEqual([fresh]);
});

test('synths at once all succeed, and leave whole files', async () => {
  const root = writeFiles(await synthesized('old'), { 'bundle.ts': version('new') });
  const one = () =>
    new Promise((done) => spawn(process.execPath, [BIN, 'synth'], { cwd: root, stdio: 'ignore' }).on('exit', done));
  expect(await Promise.all([one(), one(), one(), one()])).toEqual([0, 0, 0, 0]);
  expect([contents(root), readdirSync(root).length]).toEqual([NEW, 4]);
});
