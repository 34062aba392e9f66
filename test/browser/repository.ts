// A project with the shape of a real one: a table that many read, long jobs, pipelines, pauses and literal ids.
import { folder, writeFiles } from '../support';
import { committed } from '../support/project';

const range = (length) => Array.from({ length }, (_, index) => index);
const two = (n) => `${n}`.padStart(2, '0');
const at = (cron, timezone_id = 'UTC', more = {}) => ({
  schedule: { quartz_cron_expression: cron, timezone_id, ...more },
});
const on = (table, more = {}) => ({
  trigger: { table_update: { table_names: [`\${var.catalog}.${table}`] }, ...more },
});
const told = (name) => ({ email_notifications: { on_failure: [`${name}@example.com`] } });
const PAUSED = { pause_status: 'PAUSED' };

/** A notebook that copies some tables of the catalog into another. */
const copying = (sources, target) => `# Databricks notebook source
catalog = dbutils.widgets.get("catalog")
${sources.map((name) => `rows = spark.table(f"{catalog}.${name}")`).join('\n') || 'rows = spark.range(1)'}
rows.write.mode("overwrite").saveAsTable(f"{catalog}.${target}")
`;

/** YAML in flow style, with a line for each task, above which its comment stands. */
function jobText(key, { tasks, ...settings }) {
  const lines = Object.entries({ name: key, ...settings }).map(
    ([name, value]) => `      ${name}: ${JSON.stringify(value)}`,
  );
  const task = ({ takes, ...rest }) =>
    `${takes ? `        # lakeflow-cdk takes ${takes}\n` : ''}        - ${JSON.stringify(rest)}`;
  return [`    ${key}:`, ...lines, '      tasks:', ...tasks.map(task), ''].join('\n');
}

function filesOf(isChanged) {
  const code = {};
  const copy = (bundle, task_key, sources, target, more = {}) => {
    const name = target.replace('.', '_');
    code[`${bundle}/src/${name}.py`] = copying(sources, target);
    const notebook_task = { notebook_path: `./src/${name}.py`, base_parameters: { catalog: '${var.catalog}' } };
    return { task_key, notebook_task, ...more };
  };
  const core = (...args) => copy('core', ...args);
  const steps = (name) =>
    range(100).map((n) =>
      core(`step_${two(n)}`, [n ? `${name}.s${two((n - 1) >> 1)}` : 'gold.works'], `${name}.s${two(n)}`, {
        depends_on: n ? [{ task_key: `step_${two((n - 1) >> 1)}` }] : undefined,
      }),
    );
  const coreJobs = {
    ingest: {
      ...at('0 0 1 * * ?'),
      tasks: [
        { task_key: 'update', takes: '30m', pipeline_task: { pipeline_id: '${resources.pipelines.landing.id}' } },
      ],
    },
    build_works: {
      ...on('raw.events'),
      ...told('core'),
      tasks: [
        core('build', ['raw.events'], 'gold.works', { takes: '2h' }),
        { task_key: 'sync', takes: '5m', depends_on: [{ task_key: 'build' }], run_job_task: { job_id: 111 } },
      ],
    },
    sync_search: { tasks: [core('push', ['gold.works'], 'out.search', { takes: '5m' })] },
    legacy: { ...at('0 30 2 * * ?', 'Europe/Warsaw'), tasks: [{ task_key: 'call', run_job_task: { job_id: 999 } }] },
    poll: { ...at('0 0/5 * * * ?'), tasks: [core('poll', [], 'raw.polls', { takes: '1m' })] },
    awards: { ...at('0 0 9 ? * MON-FRI'), ...told('awards'), tasks: steps('awards') },
    topics: { tasks: steps('topics') },
    rates: { ...at('0 0 4 * * ?', 'UTC', PAUSED), tasks: [core('load', [], 'ref.rates')] },
    fees: { ...at('0 0 4 * * ?', 'UTC', PAUSED), tasks: [core('load', [], 'ref.fees')] },
    prices: {
      trigger: {
        table_update: {
          table_names: ['rates', 'fees'].map((name) => `\${var.catalog}.ref.${name}`),
          condition: 'ANY_UPDATED',
        },
      },
      tasks: [core('build', ['ref.rates'], 'gold.prices')],
    },
    old_prices: { ...on('ref.rates', PAUSED), tasks: [core('build', ['ref.rates'], 'gold.old_prices')] },
    ...(!isChanged && { load_stock: { ...at('0 0 3 * * ?'), tasks: [core('load', [], 'raw.stock')] } }),
    stock_report: { ...on('raw.stock'), tasks: [core('build', ['raw.stock'], 'gold.stock')] },
  };
  const mart = (n) => ({
    ...at(`0 ${n} 6 * * ?`, 'UTC', n === 7 || (isChanged && n === 9) ? PAUSED : {}),
    ...told('marts'),
    tasks: [
      copy('marts', 'build', [n < 17 ? 'gold.works' : `marts.m${two(n - 17)}`], `marts.m${two(n)}`, { takes: '10m' }),
    ],
  });
  const martJobs = range(isChanged ? 40 : 41).map((n) => [`mart_${two(n)}`, mart(n)]);
  const bundleText = (name, jobs, inDev = '') => `bundle: { name: ${name} }
variables: { catalog: { default: shop } }
targets:
  prod: { default: true }
  dev:
    mode: development
    variables: { catalog: shop_dev }
${inDev}resources:
  jobs:
${jobs.map(([key, job]) => jobText(key, job)).join('')}`;
  const deadline = (name, table, maxAge) =>
    `  - { name: ${name}, tables: [shop.${table}], cron: "0 0 7 * * ?", timezone: UTC, maxAge: ${maxAge} }`;
  return {
    'lakeflow-cdk.yml': `version: 1
external: [/Volumes/in/raw/events/]
ids:
  prod: { 111: core/sync_search }
  dev: { 111: core/sync_search }
deadlines:
${deadline('morning', 'gold.works', '8h')}
${deadline('board', 'marts.m20', '5h')}
${deadline('grants', 'awards.s03', '4d')}
${deadline('shops', 'gold.prices', '1d')}
`,
    'core/databricks.yml': `${bundleText('core', Object.entries(coreJobs))}  pipelines:
    landing:
      name: landing
      serverless: true
      catalog: \${var.catalog}
      schema: raw
      libraries: [{ file: { path: ./src/landing.sql } }]
      notifications: [{ alerts: [on-update-failure], email_recipients: [landing@example.com] }]
`,
    'core/src/landing.sql':
      "CREATE OR REFRESH STREAMING TABLE events\nAS SELECT * FROM STREAM read_files('/Volumes/in/raw/events/');\n",
    'marts/databricks.yml': bundleText(
      'marts',
      martJobs,
      `    resources: { jobs: { mart_00: { schedule: { timezone_id: ${isChanged ? 'Mars' : 'UTC'} } } } }\n`,
    ),
    ...code,
  };
}

/** Since its one commit, a writer and a mart have been removed, another mart is paused, and dev has got an error. */
export const repository = () => writeFiles(committed(folder(filesOf(false))), filesOf(true));

/** A link to each view of that project's report. */
export const VIEWS = [
  'view=jobs&search=gold.works',
  'view=job&job=core/awards',
  'view=job&job=marts/mart_09',
  'view=tables',
  'view=table&node=table+shop.gold.works',
  'view=table&node=table+shop.raw.stock',
  'view=flow',
  'view=flow&bundle=core',
  'view=flow&node=job+core/rates',
  'view=week&week=2027-10-25&zone=Europe/Warsaw',
  'view=week&week=2027-03-22&zone=Europe/Warsaw&hour=146',
  'view=deadlines',
  'view=findings',
  'view=changes',
];
