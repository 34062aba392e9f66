// The time from saving a file to the end of the answer of `--watch`. Each job has a notebook of 500 lines of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { WATCH_LINES } from '../../src/cli/watch/lines';
import { notebookBundle } from './notebooks';

const JOBS = 200;
const SAVES = 5;
/** About as long as the quickest person takes between two saves. */
const PAUSE_MILLIS = 1500;

const APP = `import { Bundle, Job, NotebookTask } from 'lakeflow-cdk';

const bundle = new Bundle('b');
for (let number = 0; number < ${JOBS}; number++) {
  const job = new Job(bundle, 'load_' + number, { parameters: [{ name: 'catalog', default: 'shop' }] });
  const notebookPath = './src/load_' + number + (number === 7 ? '.py' : '.py');
  new NotebookTask(job, 'load', { notebookPath, baseParameters: { day: '2027-01-01' } });
}
export default bundle;
`;

/** Each save makes a mistake that the one before has not, and the answer has to name it. */
export const WATCHED = [
  {
    name: 'validate --watch, a saved YAML file',
    file: 'databricks.yml',
    right: 'load_7.py',
    wrong: 'load_7_N.py',
    most: 0.5,
  },
  {
    name: 'validate --watch, a saved notebook',
    file: 'src/load_7.py',
    right: 'get("day")',
    wrong: 'get("day_N")',
    most: 0.5,
  },
  { name: 'synth --watch, a saved app', file: 'bundle.ts', right: "? '.py'", wrong: "? '_N.py'", most: 1 },
].map((one) => ({ ...one, jobs: JOBS }));

async function timeSaves(
  cli: string,
  cwd: string,
  { name, file, right, wrong }: (typeof WATCHED)[number],
): Promise<number> {
  const child = spawn(process.execPath, [cli, name.split(' ')[0], '--watch'], {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      printed += text;
    });
  const answer = async (): Promise<void> => {
    while (!printed.includes(WATCH_LINES.end))
      await once(child.stderr, 'data', { signal: AbortSignal.timeout(60_000) });
  };
  try {
    await answer();
    const text = readFileSync(join(cwd, file), 'utf8');
    const seconds: number[] = [];
    for (let save = 0; save < SAVES; save++) {
      await setTimeout(PAUSE_MILLIS);
      printed = '';
      const start = performance.now();
      writeFileSync(join(cwd, file), text.replace(right, wrong.replace('N', `wrong${save}`)));
      await answer();
      seconds.push((performance.now() - start) / 1000);
      if (!printed.includes(`wrong${save}`)) throw new Error(`${name} has missed the mistake: ${printed}`);
    }
    return seconds.sort((a, b) => a - b)[SAVES >> 1];
  } finally {
    child.kill();
  }
}

/** The cases, each of which gives the median of some saves. */
export function watchCases(cli: string, folderWith: (files: Record<string, string>) => string) {
  const { 'databricks.yml': yaml, ...code } = notebookBundle(JOBS);
  return WATCHED.map((one) => {
    const files = { ...code, ...(one.file === 'bundle.ts' ? { 'bundle.ts': APP } : { 'databricks.yml': yaml }) };
    return {
      name: one.name,
      jobs: JOBS,
      measure: async () => ({ seconds: await timeSaves(cli, folderWith(files), one) }),
    };
  });
}
