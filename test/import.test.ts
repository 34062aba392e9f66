import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { compareTargets } from '../src/analysis/diff/sameness';
import { generateApp } from '../src/import/generate';
import { loadYamlBundle } from '../src/model/read/yaml-bundle';
import { resolveTarget, resolveTargets } from '../src/model/resolve/resolve';
import { toYaml } from '../src/model/write/write-yaml';
import { CASES, job, nb } from './rules/cases';
import { folder, NOTEBOOK, REPOSITORY, run, writeFiles } from './support';
import { typeErrors } from './support/compiler';
import { deployed, typeScriptIn } from './support/importing';
import { AWKWARD, buildTree, treePlans } from './support/random-tree';

/** Imports the bundle in a folder, and runs the code in this process. */
function imported(root) {
  const source = loadYamlBundle(root);
  const app = generateApp(source, resolveTargets(source), { folder: root });
  const loaded = new Map();
  const load = (path) => {
    if (!loaded.has(path)) {
      loaded.set(path, {});
      const { outputText } = ts.transpileModule(app.files[path], {
        compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
      });
      const require = (name) =>
        name === 'lakeflow-cdk' ? { ...library, fromThisFile: () => root } : load(`${join(path, '..', name)}.ts`);
      new Function('exports', 'require', outputText)(loaded.get(path), require);
    }
    return loaded.get(path);
  };
  const bundle = load('bundle.ts').default;
  const comparisons = compareTargets(
    source.targets.map(({ name }) => resolveTarget(source, name).bundle),
    source.targets.map(({ name }) => bundle.resolve(name)),
  );
  return {
    ...app,
    bundle,
    differences: [...comparisons.values()].flatMap(({ other }) => other),
    code: app.files['bundle.ts'],
  };
}

const codeOf = (input) =>
  imported(folder(typeof input === 'string' || input.bundle ? { 'databricks.yml': input } : input));
const compiles = (apps) => typeErrors(apps.flatMap(({ files }) => typeScriptIn(folder(files))));

test('random trees go through synth, import and synth again, and give the same model', () => {
  const apps = [];
  fc.assert(
    fc.property(treePlans, (plan) => {
      const root = folder(buildTree(plan).render());
      const app = imported(root);
      expect([app.hatches, app.differences]).toEqual([[], []]);
      expect(deployed(folder(app.bundle.render()))).toEqual(deployed(root));
      apps.push(app);
    }),
    { seed: 20266, numRuns: 100 },
  );
  expect(compiles(apps)).toEqual([]);
});

test("every bundle of the rules' cases that can be read, wrong or right, imports unchanged and compiles", () => {
  const inputs = Object.values(CASES)
    .flat()
    .flatMap(([, , wrong, right]) => [wrong, right])
    .filter((input) => JSON.stringify(input).length < 5000);
  const roots = inputs.map((input) =>
    folder(typeof input === 'string' || input.bundle ? { 'databricks.yml': input } : input),
  );
  const apps = roots.filter((root) => !loadYamlBundle(root).incomplete).map(imported);
  expect(apps.length).toBeGreaterThan(350);
  expect(
    apps.filter(({ differences }) => differences.length).map(({ code, differences }) => ({ code, differences })),
  ).toEqual([]);
  expect(compiles(apps)).toEqual([]);
});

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
    expect.stringContaining("include 'r/*.yml' is replaced by the code"),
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

describe('the command', () => {
  test('keeps what the CLI drops as a TODO, and lists it', () => {
    const root = folder({
      'databricks.yml': job({ timeout_seconds: '1h', tasks: [nb('a'), nb('b', { depends_on: ['a'] })] }),
    });
    expect(run(root, ['import', '--out', '.']).stdout).toMatch(/Not imported.*\n.*`depends_on`.*\n.*'1h'/);
    expect(
      readFileSync(join(root, 'bundle.ts'), 'utf8').match(
        /(?<=TODO: the CLI drops this, from databricks.yml:\d+: ).*/g,
      ),
    ).toEqual(['timeout_seconds: "1h"', 'item 0: "a"']);
  });

  const triggers = [
    { table_update: { table_names: ['a.b.c'] } },
    { schedule: { quartz_cron_expression: '0 6 * * *', timezone_id: 'UTC' } },
  ];
  const files = {
    'databricks.yaml': {
      bundle: { name: 'b' },
      include: ['r.yml'],
      targets: { dev: { mode: 'development' }, prod: {} },
    },
    'r.yml': `resources:\n  jobs:\n    j: ${JSON.stringify({ name: 'j', triggers, tasks: [nb('a', { newer: 1 })] })}\n    # lakeflow-cdk acknowledge job-without-tasks: a placeholder\n    idle: {name: idle}\n`,
  };

  test('imports a bundle with mistakes, proves the result, and its next steps work', () => {
    const root = folder(files);
    const { status, stdout, stderr } = run(root, ['import', '--out', '.']);
    expect([status, stdout]).toMatchSnapshot();
    expect(stderr).toContain('error invalid-cron');
    expect(readFileSync(join(root, 'bundle.ts'), 'utf8').match(/^acknowledge.*/gm)).toEqual([
      "acknowledge(j, 'invalid-cron', 'TODO: imported with this mistake; fix it, then remove this line');",
      "acknowledge(idle, 'job-without-tasks', 'a placeholder');",
    ]);
    expect(readFileSync(join(root, 'r.yml'), 'utf8')).toBe(files['r.yml']);
    rmSync(join(root, 'databricks.yaml'));
    expect(run(root, ['synth', '--force']).status).toBe(0);
  });

  test('refuses to overwrite, and writes nothing for a file that does not parse', () => {
    const root = folder({ ...files, 'out/bundle.ts': 'mine' });
    expect(run(root, ['import', '--out', 'out'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('out/bundle.ts exists already'),
    });
    expect(run(writeFiles(root, { 'r.yml': 'a: [' }), ['import', '--out', 'other'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('yaml-syntax'),
    });
    expect([readdirSync(root).sort(), readFileSync(join(root, 'out/bundle.ts'), 'utf8')]).toEqual([
      ['databricks.yaml', 'out', 'r.yml'],
      'mine',
    ]);
  });

  test('says so, and fails, where the app cannot be the same', () => {
    const root = folder({ 'databricks.yml': job({}, { targets: { a: {}, b: { bundle: { name: 'other' } } } }) });
    expect(run(root, ['import', '--out', '.'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/a: identical\n {2}b: \d+ differences\n.*bundle\.name: 'b', was 'other'/),
    });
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

  test('a variable of the type string is the same in the app, which synthesizes', () => {
    const variables = { word: { type: 'string', default: 'a' } };
    const root = folder({ 'databricks.yml': job({ description: '${var.word}' }, { variables }) });
    expect(run(root, ['import', '--out', 'app'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('identical'),
    });
    expect(run(root, ['synth', '--force', 'app/bundle.ts'])).toMatchObject({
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
