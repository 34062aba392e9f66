import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from 'lakeflow-cdk';
import { toYaml } from '../../src/model/write/write-yaml';
import { job, nb } from '../rules/cases';
import { folder, NOTEBOOK, REPOSITORY, run } from '../support';
import { typeErrors } from '../support/compiler';
import { compiles, imported, typeScriptIn } from '../support/importing';
import { AWKWARD } from '../support/random-tree';

const codeOf = (input) =>
  imported(folder(typeof input === 'string' || input.bundle ? { 'databricks.yml': input } : input));

test('the medallion example comes back as the code that a person would write', () => {
  expect(imported(join(REPOSITORY, 'examples/medallion')).code).toMatchSnapshot();
});

test('every run value and reference that gets a name stands for the same text', () => {
  const leaves = (value) =>
    typeof value === 'function'
      ? []
      : typeof value === 'object' && !('as' in value)
        ? Object.values(value).flatMap(leaves)
        : [String(value)];
  const texts = [
    ...leaves(library.RunValue),
    ...leaves(library.Ref),
    ...['values.v', 'result_state', 'output.rows', 'output.first_row.c'].map((member) => `{{tasks.a.${member}}}`),
  ];
  const app = codeOf(job({ tasks: [nb('a'), { task_key: 'b', spark_jar_task: { parameters: texts } }] }));
  expect(app.differences).toEqual([]);
  expect(app.code.match(/'(?:\{\{|\$\{).*/g)).toEqual(["'{{job.trigger.job_completion.completed_jobs}}',"]);
});

test("users' text stays text, and awkward keys get safe names", () => {
  const texts = Object.fromEntries(AWKWARD.map((text) => [text, `${text}\${var.class}${text}`]));
  const keys = [
    'class',
    'default',
    '01_load',
    'constructor',
    'bundle',
    'perTarget',
    'dev',
    'a/b',
    '42',
    'é',
    'a-b',
    'a_b',
  ];
  const jobs = Object.fromEntries(
    keys.map((key) => [
      key,
      {
        name: key,
        description: '${resources.jobs.a_b.id}',
        tasks: keys.map((task, index) => nb(task, { depends_on: [{ task_key: keys[index - 1] ?? 'new' }] })),
      },
    ]),
  );
  const app = codeOf(
    toYaml({
      bundle: { name: "it's `b`" },
      variables: { class: { default: 'x' }, dev: {} },
      targets: { dev: {}, 'if-so': {} },
      resources: { jobs: { ...jobs, a_b: { tags: texts } } },
    }),
  );
  expect([app.differences, compiles([app])]).toEqual([[], []]);
});

test('comments on files, resources, tasks and fields carry over, and cannot end early or steer the compiler', () => {
  const app = codeOf(`bundle: {name: b}
# about the file */ \`\${x}\`
resources:
  jobs:
    # about the job\u2028# throw 1
    j:
      max_concurrent_runs: 2 # about a field
      tasks:
        # @ts-expect-error
        - task_key: a # beside the task
          notebook_task: {notebook_path: /a}
`);
  expect(app.code).toMatchSnapshot();
  expect(compiles([app])).toEqual([]);
});

test('complex variables are typed by their uses, and paths that came through variables are rebased', () => {
  const task = {
    task_key: 'a',
    notebook_task: { notebook_path: '${var.notebook}' },
    new_cluster: '${var.cluster}',
    libraries: '${var.libraries}',
    description: '${var.cluster.spark_version}',
    max_retries: '${var.retries}',
  };
  const variables = {
    notebook: { default: '../n.py' },
    retries: { default: '2' },
    scale: { type: 'complex', default: { min_workers: 1, max_workers: 2 } },
    cluster: {
      type: 'complex',
      default: { spark_version: '16', autoscale: '${var.scale}', spark_conf: { 'spark.a_b': true } },
    },
    newer: { type: 'complex', default: { newer_field: 1 } },
  };
  const app = codeOf({
    'databricks.yml': { bundle: { name: 'b' }, include: ['r/*.yml'], variables },
    'r/j.yml': {
      variables: { libraries: { type: 'complex', default: [{ whl: '../dist/*.whl' }] } },
      resources: { jobs: { j: { tasks: [task], queue: '${var.newer}' } } },
    },
    'n.py': NOTEBOOK,
  });
  expect(app.code).toContain(
    "new Variable<api.AutoScale>(bundle, 'scale', { default: { maxWorkers: 2, minWorkers: 1 } })",
  );
  expect(app.notes).toEqual([
    expect.stringContaining('${var.notebook} is a path in r/'),
    expect.stringContaining('${var.libraries} is written out'),
  ]);
  expect([app.differences, compiles([app])]).toEqual([[], []]);
});

test('a large bundle gets files that follow its own, and shares its compute', () => {
  const cluster = { job_clusters: [{ job_cluster_key: 'main', new_cluster: { spark_version: '16', num_workers: 1 } }] };
  const tasks = Array.from({ length: 130 }, (_, index) => nb(`t${index}`, { job_cluster_key: 'main' }));
  const runs = { task_key: 'run', run_job_task: { job_id: '${resources.jobs.b.id}' } };
  const app = codeOf({
    'databricks.yml': { bundle: { name: 'b' }, include: ['r/*.yml'] },
    'r/a.job.yml': { resources: { jobs: { a: { ...cluster, tasks: [...tasks, runs] } } } },
    'r/b.yml': { resources: { jobs: { b: { ...cluster, tasks } } } },
  });
  expect(Object.keys(app.files)).toEqual(['base.ts', 'r/b.ts', 'r/a.job.ts', 'bundle.ts']);
  expect(app.files['r/a.job.ts']).toContain("import { bundle, mainCluster } from '../base';\nimport { b } from './b';");
  expect([app.differences, compiles([app])]).toEqual([[], []]);
});

test('a target may override a part of a variable, or a number with a variable, inside a keyed list', () => {
  const base = {
    job_clusters: [{ job_cluster_key: 'c', new_cluster: '${var.spec}' }],
    tasks: [nb('a', { job_cluster_key: 'c', max_retries: 1 })],
  };
  const overlay = {
    job_clusters: [{ job_cluster_key: 'c', new_cluster: { num_workers: 5 } }],
    tasks: [{ task_key: 'a', max_retries: '${var.retries}' }],
  };
  const variables = {
    retries: { default: 3 },
    spec: { type: 'complex', default: { spark_version: '16', num_workers: 1 } },
  };
  const app = codeOf(job(base, { variables, targets: { dev: {}, prod: { resources: { jobs: { j: overlay } } } } }));
  expect([app.differences, app.notes, compiles([app])]).toEqual([
    [],
    [expect.stringContaining('written out in prod')],
    [],
  ]);
});

describe('code that passes review', () => {
  const tags = { project: '${var.project}', owner: 'the data platform team' };
  const variables = { project: { default: 'shop' } };
  const bundleOf = (resources, more = {}) => ({ bundle: { name: 'b' }, variables, resources, ...more });
  const jobsWith = (keys, fields) =>
    Object.fromEntries([...keys].map((key) => [key, { name: key, tasks: [nb('t')], ...fields }]));
  /** A bundle that is large enough to get a file for each of these. */
  const inFiles = (files, root = {}) => ({
    'databricks.yml': { bundle: { name: 'b' }, include: ['r/*.yml'], variables, ...root },
    'r/zz.yml': { resources: { jobs: { long: { tasks: Array.from({ length: 250 }, (_, at) => nb(`t${at}`)) } } } },
    ...Object.fromEntries(Object.entries(files).map(([name, jobs]) => [`r/${name}.yml`, { resources: { jobs } }])),
  });
  const sound = (app) => expect([app.differences, compiles([app])]).toEqual([[], []]);

  test('a block that repeats is one typed constant, and a short or rare one stays in place', () => {
    const permissions = [{ level: 'CAN_VIEW', group_name: 'analysts' }];
    const pipelines = Object.fromEntries([...'xyz'].map((key) => [key, { name: key, tags, permissions }]));
    const jobs = {
      ...jobsWith('abc', { tags, permissions, queue: { enabled: false } }),
      ...jobsWith('de', { email_notifications: { on_failure: ['on-call@example.com'] } }),
    };
    const app = codeOf(bundleOf({ jobs, pipelines }));
    expect(app.code).toMatchSnapshot();
    sound(app);
  });

  test('blocks that differ in a value, a target or the task that they read stay apart', () => {
    const reader = { notebook_path: '/a', base_parameters: { rows: '{{tasks.t.values.rows}}', mode: 'incremental' } };
    const tasks = [nb('t'), ...[...'uvw'].map((key) => ({ task_key: key, notebook_task: reader }))];
    const jobs = {
      ...jobsWith('abc', { tags, tasks }),
      ...jobsWith('def', { tags: { ...tags, owner: 'the others' } }),
    };
    const alerts = { email_notifications: { on_failure: ['on-call@example.com'] } };
    const prod = { resources: { jobs: { a: { ...alerts, tags: { owner: 'x' } }, b: alerts, c: alerts } } };
    const app = codeOf(bundleOf({ jobs }, { targets: { dev: {}, prod } }));
    expect(app.code.match(/^const \w+: .*?(?= =)/gm)).toEqual([
      'const emailNotifications: Value<api.JobEmailNotifications>',
      'const uBaseParameters: Dictionary<string>',
      'const bUBaseParameters: Dictionary<string>',
      'const cUBaseParameters: Dictionary<string>',
      'const tags: Dictionary<string>',
    ]);
    sound(app);
  });

  test('a block that several files have is in the base, unless it needs a resource', () => {
    const parameters = [{ name: 'upstream_job', default: '${resources.jobs.long.id}' }];
    const app = codeOf(inFiles({ a: jobsWith('ab', { tags, parameters }), c: jobsWith('c', { tags, parameters }) }));
    expect(app.files['base.ts']).toContain('export const tags:');
    expect(app.files['r/a.ts']).toContain('export const parameters:');
    sound(app);
  });

  test('every job starts a paragraph, also after its compute', () => {
    const on = (version) => ({
      environments: [{ environment_key: 'e', spec: { environment_version: version } }],
      tasks: [nb('t', { environment_key: 'e' })],
    });
    const { code } = codeOf(bundleOf({ jobs: { ...jobsWith('a', on('3')), ...jobsWith('b', on('4')) } }));
    expect(code.match(/\n\nconst \w = new Job/g)).toHaveLength(2);
  });

  test('no name says a word twice', () => {
    const tasks = [nb('ingest'), nb('load', { depends_on: [{ task_key: 'ingest' }] })];
    const description = '${resources.schemas.mart_schema.id}';
    const resources = { schemas: { mart_schema: { name: '${var.mart_schema}', catalog_name: 'c' } } };
    const jobs = { ingest: { tasks }, daily_ingest: { description, tasks } };
    const { code } = codeOf(bundleOf({ ...resources, jobs }, { variables: { mart_schema: { default: 'mart' } } }));
    expect(code.match(/(?<=^const )\w+/gm).join(' ')).toBe(
      'bundle martSchema martSchemaResource ingest ingestTask dailyIngest dailyIngestTask',
    );
  });

  test('a file that needs many names of another imports it whole', () => {
    const names = Array.from({ length: 38 }, (_, index) => `v${index}`);
    const parameters = names.map((name) => ({ name, default: `\${var.${name}}/\${var.base}` }));
    const declared = Object.fromEntries([...names, 'base'].map((name) => [name, { default: name }]));
    const app = codeOf(inFiles({ a: jobsWith(['base'], { parameters }) }, { variables: declared }));
    expect(app.files['r/a.ts'].match(/^import.*/gm)).toEqual([
      "import { Group, Job, NotebookTask } from 'lakeflow-cdk';",
      "import * as baseFile from '../base';",
    ]);
    sound(app);
  });

  test('no comment of any file is lost, or told twice', () => {
    const shared = (comment) =>
      `{name: n, tags: {\n        # ${comment}\n        owner: the data platform team, a: b}}`;
    const files = {
      'databricks.yml':
        '# yaml-language-server: $schema=s.json\nbundle: {name: b}\n# c1\ninclude: [r/*.yml] # c2\n# c3\ntargets:\n  dev:\n    # c4\n    resources: {jobs: {a: {description: d}}}\n  # c5\n',
      'r/empty.yml': '# c6\n',
      'r/jobs.yml': `resources:\n  jobs:\n    a: ${shared('c7')}\n    b: ${shared('c8')}\n    c: ${shared('c9')}\n    # ===\n    d:\n      name: d # c10\n      # ===\n      # c11\n`,
      'r/variables.yml': '# c12\nvariables:\n  v: {default: x}\n\n# c13\n\n# @ts-nocheck\n',
    };
    const app = codeOf(files);
    const told = app.code.match(/(?<=\/\/ c)\d+/g).map(Number);
    expect(told.sort((a, b) => a - b)).toEqual(Array.from({ length: 13 }, (_, index) => index + 1));
    expect(app.code).toMatchSnapshot();
    sound(app);
  });

  test('a key may be any name that the loader or a module has, in one file or in several', async () => {
    const loader = readFileSync(join(REPOSITORY, 'node_modules/jiti/dist/jiti.cjs'), 'utf8');
    const wrapper = /function \((exports, require, [^)]*)\)/.exec(loader)[1].split(', ');
    const keys = [...wrapper, 'then', 'toString', 'constructor', 'process', 'globalThis', 'arguments', 'type', 'api'];
    const runs = keys.map((key, at) => ({
      task_key: `r${at}`,
      run_job_task: { job_id: `\${resources.jobs.${key}.id}` },
    }));
    const all = { tasks: runs.filter(({ run_job_task: { job_id: id } }) => !id.includes('__')) };
    const single = { 'databricks.yml': bundleOf({ jobs: { ...jobsWith(keys), all } }) };
    for (const root of [single, inFiles({ a: jobsWith(keys), b: { all } })].map((files) => folder(files))) {
      expect(await run(root, ['import', '--out', 'app'])).toMatchObject({ status: 0 });
      expect(typeErrors(typeScriptIn(join(root, 'app')))).toEqual([]);
    }
  });
});

describe('what the schema and the CLI add', () => {
  const limit = { key: 'RATE_LIMIT_KEY_USER', renewal_period: 'RATE_LIMIT_RENEWAL_PERIOD_HOUR', requests: 5 };
  const service = { parent: 'schemas/c.s', config: { rate_limits: [limit] } };
  const window = { day_of_week: 'SUNDAY', start_hour: 3, timezone_id: 'UTC' };

  test('the latest fields and resource types have props and classes', () => {
    const resources = {
      cluster_policies: { small: { name: 'small', definition: { num_workers: { type: 'fixed', value: 1 } } } },
      features: {
        spend: {
          full_name: 'c.s.spend',
          source: { delta_table_source: { full_name: 'c.s.t' } },
          function: { aggregation_function: { time_window: { rolling: { window_duration: '60s' } } } },
        },
      },
      mcp_services: { tools: { mcp_service_id: 'tools', ...service } },
      model_provider_services: { vendor: { model_provider_service_id: 'vendor', ...service } },
      model_services: { chat: { model_service_id: 'chat', ...service } },
      postgres_branches: { b: { branch_id: 'b', parent: 'p', ttl: '60s', expire_time: '2031-01-01T00:00:00Z' } },
    };
    const fields = {
      continuous: { pause_status: 'PAUSED', maintenance_window: window },
      environment_variables: [{ environment_variables_key: 'v', spec: { variables: { A: '1' } } }],
      tasks: [nb('a', { environment_variables_key: 'v', compute: { hardware_accelerator: 'GPU_1xH100' } })],
    };
    const app = codeOf(job(fields, { resources }));
    expect([app.hatches, app.differences, app.bundle.validate(), compiles([app])]).toEqual([[], [], [], []]);
    expect(app.code).toContain('new ClusterPolicy(');
  });

  test('a variable of the type string is the same in the app, which synthesizes', async () => {
    const variables = { word: { type: 'string', default: 'a' } };
    const root = folder({ 'databricks.yml': job({ description: '${var.word}' }, { variables }) });
    expect(await run(root, ['import', '--out', 'app'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('identical'),
    });
    expect(await run(root, ['synth', '--force', 'app/bundle.ts'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('remove the line'),
    });
  });

  test('hidden fields and unknown values are kept', () => {
    const input = job(
      { id: '12', performance_target: 'LEISURELY' },
      { bundle: { mode: 'development' }, targets: { t: {} } },
    );
    const app = codeOf(input);
    expect([app.differences, compiles([app])]).toEqual([[], []]);
    expect(app.bundle.resolve('t').resources.jobs.j).toMatchObject({ id: '12', performance_target: 'LEISURELY' });
  });
});
