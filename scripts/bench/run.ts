// Times whole processes, taking turns so that a busy machine slows all alike, and prints medians as Markdown.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BLOW_UPS } from './blow-ups';
import { databricksVersion, timeBundleValidate } from './databricks-cli';
import { callChainOf, DOUBLING, GROWTH } from './growth';
import { notebookBundle } from './notebooks';
import { preflightBundle, timePreflight } from './preflight';
import { chainOf, fleetOfApps, fleetOfYaml, timedChainOf } from './projects';
import { type Goal, pageGoals } from './report';
import { WATCHED, watchCases } from './watch';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
/** The cases that are compared most closely run this many times as often. */
const CLOSER = 5;
const isClose = ({ name }: Pick<Case, 'name'>): boolean => name === 'synth' || name === 'cdk8s';
/** Only the cases whose names match are run, and only the goals that they decide are shown. */
const ONLY = new RegExp(process.env.BENCH_ONLY ?? '');
const REPOSITORY = join(__dirname, '../..');
const CLI = join(REPOSITORY, 'bin/lakeflow-cdk.js');
const scratch = mkdtempSync(join(tmpdir(), 'lakeflow-bench-'));

interface Case {
  readonly name: string;
  readonly command: readonly string[];
  readonly jobs?: number;
  readonly targets?: number;
  readonly shapes?: 'distinct';
  /** The exit status that it must have. Unset for 0. */
  readonly status?: number;
  /** What its standard output must hold. */
  readonly prints?: string;
  /** The folder to run in. Without one, it is new and empty. */
  readonly cwd?: string;
  /** Whether it starts further processes. The peak of one would mislead, so it has no figure for memory. */
  readonly forks?: boolean;
}

interface Figures {
  readonly seconds: number;
  readonly mib?: number;
  /** How often it has started the Databricks CLI. */
  readonly calls?: number;
}

/** A case that starts and times its process by itself. */
interface SelfTimed extends Pick<Case, 'name' | 'jobs'> {
  readonly measure: () => Promise<Figures>;
}

const node = (...args: string[]): string[] => [process.execPath, '--require', join(__dirname, 'peak.js'), ...args];
const script = (name: string): string => join(__dirname, name);

function runOnce({
  name,
  command: [program, ...args],
  jobs,
  targets,
  shapes,
  cwd,
  forks,
  prints = '',
  status: expected = 0,
}: Case): Figures {
  const env = {
    ...process.env,
    BENCH_JOBS: String(jobs),
    BENCH_TARGETS: String(targets),
    BENCH_SHAPES: shapes,
    BENCH_PEAK: join(scratch, 'peak'),
  };
  const start = performance.now();
  const { status, stderr, stdout } = spawnSync(program, args, {
    cwd: cwd ?? mkdtempSync(join(scratch, 'out-')),
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== expected || !stdout.includes(prints)) throw new Error(`${name} failed: ${stdout}${stderr}`);
  return forks ? { seconds } : { seconds, mib: Number(readFileSync(env.BENCH_PEAK, 'utf8')) / 1024 };
}

function folderWithOutput(jobs: number, targets?: number): string {
  const cwd = mkdtempSync(join(scratch, 'written-'));
  runOnce({ name: 'synth', command: node(script('with-lakeflow.js')), jobs, targets, cwd });
  return cwd;
}

function folderWith(files: Record<string, string>): string {
  const cwd = mkdtempSync(join(scratch, 'yaml-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return cwd;
}

const ON_A_CHAIN = [
  'impact, a chain',
  'graph --around, a chain',
  'diff, a chain without its start',
  'timeline --follow-writes, a chain',
];

/** Each command on a chain of jobs through tables. Its output has to show the last job. */
function chainCases(): Case[] {
  const [jobs, prints] = [5000, 'step_4999'];
  const cwd = folderWith({ ...chainOf(jobs), 'events.yml': '- { at: 2027-01-04T00:00Z, table: shop.chain.t0 }\n' });
  const cut = folderWith(chainOf(jobs, 'cut'));
  const follow = [
    '--events',
    'events.yml',
    '--follow-writes',
    '--run-duration',
    '1m',
    '--job',
    prints,
    '--format',
    'json',
  ];
  return [
    { name: 'validate, a chain', command: node(CLI, 'validate', '--strict'), cwd },
    { name: 'impact, a chain', command: node(CLI, 'impact', 'step_0', '--all'), cwd, prints },
    { name: 'graph --around, a chain', command: node(CLI, 'graph', '--around', 'step_0'), cwd, prints },
    { name: 'diff, a chain without its start', command: node(CLI, 'diff', cwd, cut, '--all'), cwd, prints },
    {
      name: 'timeline --follow-writes, a chain',
      command: node(CLI, 'timeline', ...follow),
      cwd,
      prints: '2027-01-07T11:19',
    },
  ].map((one) => ({ ...one, jobs }));
}

/** `validate` on chains that a schedule starts, without deadlines and with them. */
function deadlineCases(): Case[] {
  const chains = [
    { name: 'a daily chain', jobs: 5000, cron: '0 0 4 * * ?', takes: '1m' },
    { name: 'a chain that runs every minute', jobs: 5, cron: '0 * * * * ?', takes: '20s' },
  ];
  return chains.flatMap(({ name, jobs, ...times }) =>
    [0, Math.min(jobs, 100)].map((deadlines) => ({
      name: `validate, ${name}${deadlines ? ', with deadlines' : ''}`,
      command: node(CLI, 'validate', '--strict'),
      jobs,
      cwd: folderWith(timedChainOf(jobs, { ...times, deadlines })),
    })),
  );
}

/** The commands that read code, on each notebook that is made to blow up the reader. */
function blowUpCases(): Case[] {
  return BLOW_UPS.flatMap(([name, files]) => {
    const cwd = folderWith(files);
    return ['validate', 'graph'].map((command) => ({
      name: `${command}, blow-up: ${name}`,
      command: node(CLI, command),
      cwd,
    }));
  });
}

/** The pages that the report's cases write, by the name of each case. */
const PAGES = new Map(
  ['report, three targets', 'report, 100 bundles'].map((name) => [name, join(scratch, `${name}.html`)]),
);

function reportCases(): Case[] {
  const jobs = 5000;
  const folders = [folderWithOutput(jobs, 3), folderWith(fleetOfYaml(100, jobs))];
  return [...PAGES].map(([name, file], index) => ({
    name,
    command: node(CLI, 'report', index ? '.' : 'databricks.yml', '--out', file),
    jobs,
    prints: '5,000 jobs',
    cwd: folders[index],
  }));
}

const REAL_CLI = 'databricks bundle validate, on the written file';
const PREFLIGHT = 'preflight, 2,000 tables in 20 schemas';

/** The real CLI on the file that synth writes, and under `preflight`. It takes too long for more jobs. */
async function databricksCases(): Promise<SelfTimed[]> {
  const version = await databricksVersion();
  if (!version) {
    console.log(
      'Skipped databricks bundle validate and preflight: there is no CLI in DATABRICKS_CLI or on the PATH.\n',
    );
    return [];
  }
  console.log(`The Databricks CLI is ${version}.\n`);
  const jobs = 1000;
  const root = folderWithOutput(jobs);
  const measure = async (): Promise<Figures> => ({ seconds: await timeBundleValidate(root) });
  const fleet = folderWith(preflightBundle(jobs));
  return [
    { name: REAL_CLI, jobs, measure },
    { name: PREFLIGHT, jobs, measure: () => timePreflight(CLI, fleet, folderWith({}), jobs) },
  ];
}

async function cases(): Promise<(Case | SelfTimed)[]> {
  const hasPython = spawnSync('python3', ['-c', 'import databricks.bundles.jobs']).status === 0;
  if (!hasPython) console.log('Skipped databricks-bundles: python3 cannot import it.\n');
  const databricks = await databricksCases();
  const example = join(scratch, 'example');
  cpSync(join(REPOSITORY, 'examples/dev-and-prod'), example, { recursive: true });
  const small = { name: 'synth, the first example', command: node(CLI, 'synth'), cwd: example };
  runOnce(small); // Fills the loader's cache.
  const synth = node(script('with-lakeflow.js'));
  return [
    { name: 'cdk8s', command: node(script('with-cdk8s.js')), jobs: 100 },
    { name: 'synth', command: synth, jobs: 100 },
    ...[1000, 10_000].flatMap((jobs) => [
      { name: 'cdk8s', command: node(script('with-cdk8s.js')), jobs },
      { name: 'synth', command: synth, jobs },
      ...(hasPython ? [{ name: 'databricks-bundles', command: ['python3', script('with-python.py')], jobs }] : []),
      { name: 'synth, three targets', command: synth, jobs, targets: 3 },
      {
        name: 'validate, on the written file',
        command: node(CLI, 'validate', 'databricks.yml'),
        jobs,
        cwd: folderWithOutput(jobs),
      },
      ...databricks.filter((one) => one.jobs === jobs),
    ]),
    { name: 'cdk8s, distinct shapes', command: node(script('with-cdk8s.js')), jobs: 10_000, shapes: 'distinct' },
    { name: 'synth, distinct shapes', command: synth, jobs: 10_000, shapes: 'distinct' },
    ...Object.entries(GROWTH).flatMap(([name, { status, files }]) =>
      [1000, 4000].map((jobs) => ({
        name: `validate, ${name}`,
        command: node(CLI, 'validate'),
        jobs,
        status,
        cwd: folderWith(files(jobs)),
      })),
    ),
    ...[500, 5000].map((jobs) => ({
      name: 'validate, a notebook each',
      command: node(CLI, 'validate', '--strict'),
      jobs,
      cwd: folderWith(notebookBundle(jobs)),
    })),
    {
      name: 'validate, a mistake in each notebook',
      command: node(CLI, 'validate', '--strict'),
      jobs: 500,
      status: 1,
      cwd: folderWith(notebookBundle(500, 'dya')),
    },
    { name: 'graph, a notebook each', command: node(CLI, 'graph'), jobs: 500, cwd: folderWith(notebookBundle(500)) },
    ...Object.entries({ YAML: fleetOfYaml, apps: fleetOfApps }).flatMap(([form, fleet]) =>
      [1, 100].map((bundles) => ({
        name: `validate, ${bundles > 1 ? '100 bundles' : 'one bundle'}, ${form}`,
        command: node(CLI, 'validate', '--strict'),
        jobs: 5000,
        forks: form === 'apps' && bundles > 1,
        cwd: folderWith(fleet(bundles, 5000)),
      })),
    ),
    ...blowUpCases(),
    ...chainCases(),
    ...deadlineCases(),
    ...[100, 1000, 4000].map((jobs) => ({
      name: 'diff, a renamed chain',
      command: node(CLI, 'diff', ...['old', 'new'].map((prefix) => folderWith(callChainOf(jobs, prefix))), '--all'),
      jobs,
      prints: `renamed to new_${jobs - 1}_orders`,
    })),
    ...reportCases(),
    { name: 'timeline, refusing', command: node(CLI, 'timeline'), jobs: 26, status: 2, cwd: folderWith(DOUBLING) },
    { name: 'node -e 0', command: node('-e', '0') },
    small,
    ...watchCases(CLI, folderWith),
  ];
}

/** The figures of each case, one for each round. */
async function runRounds(all: readonly (Case | SelfTimed)[]): Promise<Figures[][]> {
  const figures = all.map((): Figures[] => []);
  const turns = [...all.entries()];
  for (let round = 0; round < ROUNDS * CLOSER; round++) {
    for (const [index, one] of turns.filter(([, one]) => isClose(one) || round % CLOSER === 0))
      figures[index].push('measure' in one ? await one.measure() : runOnce(one));
    // A process is faster or slower for the one that ran before it, so every other round goes backwards.
    turns.reverse();
  }
  return figures;
}

const shown = (figure: number, digits: number): string => (Number.isNaN(figure) ? '' : figure.toFixed(digits));

async function main(): Promise<void> {
  const all = (await cases()).filter(({ name }) => ONLY.test(name));
  if (!all.length) throw new Error(`BENCH_ONLY is ${ONLY}, which matches no case`);
  const figures = await runRounds(all);
  const median = (index: number, figure: keyof Figures): number =>
    figures[index].map((round) => round[figure] ?? Number.NaN).sort((a, b) => a - b)[figures[index].length >> 1];
  console.log(
    `Median of ${ROUNDS}, and of ${ROUNDS * CLOSER} for synth and cdk8s. Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n`,
  );
  console.log('| Program | Jobs | Seconds | Peak MiB |\n| --- | ---: | ---: | ---: |');
  // Of the notebooks that are made to blow up, only the worst says something, and that is among the goals.
  for (const [index, { name, jobs }] of all.entries()) {
    const cells = [
      name,
      jobs?.toLocaleString('en-US') ?? '',
      shown(median(index, 'seconds'), 2),
      shown(median(index, 'mib'), 0),
    ];
    if (!name.includes('blow-up')) console.log(`| ${cells.join(' | ')} |`);
  }

  const of = (name: string, jobs?: number, figure: keyof Figures = 'seconds'): number => {
    const index = all.findIndex((one) => one.name === name && one.jobs === jobs);
    // Without the Databricks CLI, its cases are skipped.
    const isLeftOut = !ONLY.test(name) || ([PREFLIGHT, REAL_CLI].includes(name) && index < 0);
    return isLeftOut ? Number.NaN : median(index, figure);
  };
  const growth = (name: string): number => of(name, 10_000) / of(name, 1000);
  const blowUps = all.flatMap(({ name }, index) => (name.includes('blow-up') ? index : []));
  const worst = (figure: keyof Figures): number =>
    blowUps.length ? Math.max(...blowUps.map((index) => median(index, figure))) : Number.NaN;
  const goals: Goal[] = [
    // These four hold what has been reached. docs/evidence.md has the aims, and what stands in their way.
    ['synth / cdk8s, 100 jobs', of('synth', 100) / of('cdk8s', 100), 1.5],
    ['synth / cdk8s, 1,000 jobs', of('synth', 1000) / of('cdk8s', 1000), 1.7],
    ['synth / cdk8s, 10,000 jobs', of('synth', 10_000) / of('cdk8s', 10_000), 1],
    ['validate / the CLI, 1,000 jobs', of('validate, on the written file', 1000) / of(REAL_CLI, 1000), 0.1],
    ...WATCHED.map(({ name, jobs, most }): Goal => [`${name}, seconds`, of(name, jobs), most]),
    ['peak MiB, 10,000 jobs in three targets', of('synth, three targets', 10_000, 'mib'), 600],
    ['three targets / one', of('synth, three targets', 10_000) / of('synth', 10_000), 1.8],
    ['synth, 10,000 / 1,000 jobs', growth('synth'), 11],
    ['validate, 10,000 / 1,000 jobs', growth('validate, on the written file'), 11],
    ['validate / synth, 10,000 jobs', of('validate, on the written file', 10_000) / of('synth', 10_000), 2.5],
    ['validate, peak MiB, 10,000 jobs', of('validate, on the written file', 10_000, 'mib'), 450],
    ...Object.keys(GROWTH).map(
      (name): Goal => [`${name}, 4,000 / 1,000`, of(`validate, ${name}`, 4000) / of(`validate, ${name}`, 1000), 5],
    ),
    ['500 notebooks, seconds', of('validate, a notebook each', 500), 5],
    ['500 notebooks, peak MiB', of('validate, a notebook each', 500, 'mib'), 500],
    [
      '500 notebooks, with mistakes / without',
      of('validate, a mistake in each notebook', 500) / of('validate, a notebook each', 500),
      2,
    ],
    ['500 notebooks, graph / validate', of('graph, a notebook each', 500) / of('validate, a notebook each', 500), 1.5],
    ['notebooks, 5,000 / 500', of('validate, a notebook each', 5000) / of('validate, a notebook each', 500), 11],
    ['the worst blow-up, seconds', worst('seconds'), 3],
    ['the worst blow-up, peak MiB', worst('mib'), 300],
    // Each app has a process of its own, so 100 of them have no such goal.
    ['100 bundles / one, YAML', of('validate, 100 bundles, YAML', 5000) / of('validate, one bundle, YAML', 5000), 2],
    ...ON_A_CHAIN.map((name): Goal => [`${name} / validate`, of(name, 5000) / of('validate, a chain', 5000), 2.5]),
    ['renamed chain, 1,000 / 100', of('diff, a renamed chain', 1000) / of('diff, a renamed chain', 100), 5],
    ['renamed chain, 4,000 / 1,000', of('diff, a renamed chain', 4000) / of('diff, a renamed chain', 1000), 5],
    [
      '100 deadlines / none',
      of('validate, a daily chain, with deadlines', 5000) / of('validate, a daily chain', 5000),
      2,
    ],
    [
      'deadlines on jobs that run every minute, seconds',
      of('validate, a chain that runs every minute, with deadlines', 5),
      3,
    ],
    [`${PREFLIGHT}, calls of the CLI`, of(PREFLIGHT, 1000, 'calls'), 100],
    ['timeline, refusing, seconds', of('timeline, refusing', 26), 2],
    ['first example - node -e 0, seconds', of('synth, the first example') - of('node -e 0'), 0.5],
    ...(await pageGoals(
      [...PAGES].filter(([name]) => ONLY.test(name)),
      ROUNDS,
    )),
  ];
  console.log('\n| Goal | Measured | At most |\n| --- | ---: | ---: |');
  for (const [name, value, limit] of goals.filter(([, value]) => !Number.isNaN(value)))
    console.log(`| ${name} | ${value.toFixed(2)}${value > limit ? ' (missed)' : ''} | ${limit} |`);
  if (goals.some(([, value, limit]) => value > limit)) process.exitCode = 1;
}

void main().finally(() => rmSync(scratch, { recursive: true, force: true }));
