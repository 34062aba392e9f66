import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Duration, FreshnessCheck, Schedule } from 'lakeflow-cdk';
import { folder, sales, taskIn } from '../support';

const python = process.env.SPARK_PYTHON ?? 'python3';
const available = [
  [python, '-c', 'import pyspark'],
  ['java', '-version'],
].every(([program, ...args]) => spawnSync(program, args).status === 0);
if (!available)
  process.stderr.write(
    'SKIPPED the freshness check on Spark: it needs Java, and pyspark in python3 or in $SPARK_PYTHON\n',
  );

const ago = (minutes) => `current_timestamp() - INTERVAL ${minutes} MINUTES`;
const AWKWARD = "it's-a `view`; DROP TABLE fresh --";
const SETUP = [
  'CREATE SCHEMA raw',
  `CREATE TABLE raw.fresh USING parquet AS SELECT ${ago(30)} AS at UNION ALL SELECT ${ago(9000)}`,
  `CREATE TABLE raw.stale USING parquet AS SELECT ${ago(3030)} AS at`,
  'CREATE TABLE raw.empty (at TIMESTAMP) USING parquet',
  'CREATE TABLE raw.dated USING parquet AS SELECT current_date() AS at',
  `CREATE TABLE raw.nested USING parquet AS SELECT named_struct('at', ${ago(30)}) AS meta`,
  // Spark's own catalog allows only plain names, so the awkward one is a global view.
  `CREATE GLOBAL TEMPORARY VIEW \`${AWKWARD.replaceAll('`', '``')}\` AS SELECT ${ago(3030)} AS \`loaded at\``,
];

const table = (name) => `spark_catalog.raw.${name}`;
const CASES = {
  fresh: [[table('fresh'), table('dated')], 'at', /^Every source is fresh$/],
  stale: [
    [table('stale')],
    'at',
    /^FAILED .*Stale data: spark_catalog.raw.stale is 50 h 3\d min old, and may be 26 h 0 min/,
  ],
  empty: [[table('empty')], 'at', /^FAILED .*Stale data: spark_catalog.raw.empty is empty/],
  several: [
    ['stale', 'fresh', 'empty'].map(table),
    'at',
    /^FAILED (?!.*raw.fresh).*raw.empty is empty.*; .*raw.stale is 50 h/,
  ],
  awkward: [[`global_temp.${AWKWARD}`], 'loaded at', /^FAILED .*Stale data: .*DROP TABLE fresh --` is 50 h/],
  nested: [[table('nested')], 'meta.at', /^Every source is fresh$/],
  missing: [[table('missing')], 'at', /^FAILED .*TABLE_OR_VIEW_NOT_FOUND/],
};

/** The notebook and the parameters that synth gives for a check. */
function generated([tables, timestampColumn]) {
  const { bundle, job } = sales();
  new Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
  new FreshnessCheck(job, 'f', { tables, timestampColumn, maxAge: Duration.hours(26) });
  const { notebook_path: path, base_parameters: parameters } = taskIn(bundle, 'prod', 'f_check').notebook_task;
  return { sql: bundle.render()[path.slice('./'.length)], parameters };
}

(available ? describe : describe.skip)('the generated check, on Spark', () => {
  let results = {};

  beforeAll(() => {
    const checks = Object.fromEntries(Object.entries(CASES).map(([name, one]) => [name, generated(one)]));
    const root = folder({ 'work.json': JSON.stringify({ setup: SETUP, checks }) });
    const env = { ...process.env, PYSPARK_PYTHON: python, SPARK_LOCAL_IP: '127.0.0.1' };
    const { status, stderr } = spawnSync(python, [join(__dirname, 'run_checks.py'), join(root, 'work.json')], {
      cwd: root,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
    if (status !== 0) throw new Error(stderr.slice(-3000));
    const output = JSON.parse(readFileSync(join(root, 'work.json.out'), 'utf8'));
    process.stderr.write(`Ran on Spark ${output.version}\n`);
    results = output.results;
  });

  test.each(Object.entries(CASES))('%s', (name, [, , expected]) => expect(results[name]).toMatch(expected));
});
