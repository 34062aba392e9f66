import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nb } from '../rules/cases/builders';
import { folder, NOTEBOOK, run, runHere, writeFiles } from '../support';
import { typeErrors } from '../support/compiler';
import { deployed } from '../support/importing';

const HEAD = `import { Bundle, Target } from 'lakeflow-cdk';
const bundle = new Bundle('shop');
new Target(bundle, 'dev', { mode: 'development', default: true });
new Target(bundle, 'prod');
export default bundle;
`;
const SCHEDULE = { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'UTC' };
const QUIET = { no_alert_for_skipped_runs: false, no_alert_for_canceled_runs: false };

/** A job with what the server adds to it. */
const SETTINGS = {
  name: 'Daily orders (EU)',
  email_notifications: { on_failure: ['ann@example.com'], on_start: [], no_alert_for_skipped_runs: false },
  webhook_notifications: {},
  notification_settings: QUIET,
  timeout_seconds: 0,
  max_concurrent_runs: 1,
  schedule: { ...SCHEDULE, pause_status: 'UNPAUSED' },
  tasks: [
    {
      task_key: 'load',
      run_if: 'ALL_SUCCESS',
      notebook_task: { notebook_path: '/Workspace/load', source: 'WORKSPACE', base_parameters: {} },
      timeout_seconds: 0,
      retry_on_timeout: false,
      disabled: false,
      email_notifications: {},
      notification_settings: { ...QUIET, alert_on_last_attempt: false },
    },
  ],
  format: 'MULTI_TASK',
  queue: { enabled: true },
};
const answer = (settings = {}, more = {}) => ({
  job_id: 42,
  created_time: 1,
  creator_user_name: 'ann@example.com',
  run_as_user_name: 'ann@example.com',
  settings: { ...SETTINGS, ...settings },
  ...more,
});
const asText = (content) =>
  typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
const printed = (content) => run(folder({ 'job.json': asText(content) }), ['import', 'job.json']);
const codeIn = ({ stdout }) => stdout.split('\n// TODO')[0];

/** What each target deploys once the printed code is pasted into an app. */
async function pasted({ stdout }, root = folder()) {
  writeFiles(root, { 'bundle.ts': HEAD + stdout });
  expect(await run(root, ['synth', '--force'])).toMatchObject({ status: 0 });
  const { dev, prod } = deployed(root);
  return { root, dev: Object.values(dev.jobs)[0], prod: Object.values(prod.jobs)[0] };
}

test('prints code without the defaults, which compiles, runs in production and rests in development', async () => {
  const result = await printed(answer());
  expect(result).toMatchSnapshot();
  const { root, dev, prod } = await pasted(result);
  expect(prod).toEqual({
    name: SETTINGS.name,
    email_notifications: { on_failure: ['ann@example.com'] },
    max_concurrent_runs: 1,
    queue: { enabled: true },
    schedule: SETTINGS.schedule,
    tasks: [{ task_key: 'load', notebook_task: { notebook_path: '/Workspace/load' } }],
  });
  expect(dev.schedule.pause_status).toBe('PAUSED');
  expect(typeErrors([join(root, 'bundle.ts')])).toEqual([]);
});

test('every form and encoding of a job gives the same code', async () => {
  const text = JSON.stringify(answer(), null, '\t');
  const forms = [
    SETTINGS,
    { ...SETTINGS, job_id: '42', creator_user_name: 'ann@example.com' },
    { job_id: 42, new_settings: SETTINGS },
    { resources: { jobs: { daily_orders_eu: SETTINGS } } },
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ];
  const expected = codeIn(await printed(answer()));
  expect(await Promise.all(forms.map(async (form) => codeIn(await printed(form))))).toEqual(forms.map(() => expected));
});

test('what is not a default stays', async () => {
  const git = { git_url: 'https://example.com/r', git_provider: 'gitHub', git_branch: 'main' };
  const task = {
    ...nb('a', { run_if: 'ALL_DONE', timeout_seconds: 60, max_retries: 0, job_cluster_key: 'c' }),
    notebook_task: { notebook_path: '/a', source: 'WORKSPACE', base_parameters: { run_if: 'ALL_SUCCESS', format: '' } },
    notification_settings: { alert_on_last_attempt: true },
  };
  const cluster = { spark_version: '16.4.x-scala2.12', node_type_id: 'n', num_workers: 2, enable_elastic_disk: false };
  const settings = {
    name: 'n',
    tasks: [task],
    git_source: git,
    job_clusters: [{ job_cluster_key: 'c', new_cluster: cluster }],
    max_concurrent_runs: 3,
    parameters: [{ name: 'p', default: '' }],
    queue: { enabled: false },
    run_as: { user_name: 'bo@example.com' },
    schedule: { ...SCHEDULE, pause_status: 'PAUSED' },
  };
  const sent = { ...settings, git_source: { ...git, git_snapshot: { used_commit: 'abc' } } };
  expect((await pasted(await printed({ job_id: 1, settings: sent }))).prod).toEqual(settings);
});

test('a continuous job stays one, although its block is then empty', async () => {
  const { prod } = await pasted(
    await printed(answer({ schedule: undefined, continuous: { pause_status: 'UNPAUSED' } })),
  );
  expect(prod.continuous).toEqual({ pause_status: 'UNPAUSED' });
});

test('a job without a queue does not get one from the CLI, and YAML without one is warned of', async () => {
  for (const queue of [undefined, {}])
    expect((await pasted(await printed(answer({ queue })))).prod.queue).toEqual({ enabled: false });
  const yaml = await printed({ resources: { jobs: { j: { ...SETTINGS, queue: undefined } } } });
  expect([yaml.stdout.includes('queue'), yaml.stderr]).toEqual([false, expect.stringContaining('the CLI turns it on')]);
});

test('long ids keep every digit, and JSON keeps every character', async () => {
  const text = String.raw`{"job_id":9007199254740993,"settings":{"name":"a\/b \ud83d\ude00 \\/ ${'\u2028\u0085'}\nrm x","tasks":[{"task_key":"t","run_job_task":{"job_id":9223372036854775807}}]}}`;
  const result = await printed(text);
  expect(result.stdout).toContain('bind a_b_rm_x 9007199254740993 ');
  expect((await pasted(result)).prod).toMatchObject({
    name: JSON.parse(text).settings.name,
    tasks: [{ run_job_task: { job_id: 9223372036854775807n } }],
  });
});

test.each([
  ['2024 load', 'job_2024_load'],
  ['!!!', 'job'],
  ['Bundle', 'bundle'],
  ['日次 集計', '日次_集計'],
])('the job named %s gets the key %s, printed or in a file', async (name, key) => {
  const root = folder({ 'job.json': asText(answer({ name })), 'bundle.ts': HEAD });
  expect((await run(root, ['import', 'job.json', '--out', '.'])).status).toBe(0);
  await pasted(await run(root, ['import', 'job.json']), root);
  expect(Object.keys(deployed(root).prod.jobs)).toEqual([key]);
});

test('a key is one word of the bind command, and stays inside its comment', async () => {
  const { stdout } = await printed({ resources: { jobs: { "-a b'\nthrow 1": SETTINGS } } });
  expect(stdout).toContain(
    String.raw`//   databricks bundle deployment bind --target TARGET -- $'-a b\'\012throw 1' JOB_ID`,
  );
});

test.each([
  ['0e5a1c2d-1111-4222-8333-444455556666', "runAs: { servicePrincipalName: '0e5a1c2d"],
  ['bo@example.com', "runAs: { userName: 'bo@example.com' }"],
])('a job that runs as %s, who did not create it, keeps that identity', async (name, code) => {
  expect((await printed(answer({}, { run_as_user_name: name }))).stdout).toContain(code);
});

test("a request's access control list becomes permissions", async () => {
  const result = await printed({
    ...SETTINGS,
    access_control_list: [{ group_name: 'ops', permission_level: 'CAN_VIEW' }],
  });
  expect(result.stdout).toContain("permissions: [{ level: 'CAN_VIEW', groupName: 'ops' }]");
});

test('a job that a bundle manages loses its stamps, with a warning', async () => {
  const deployment = { kind: 'BUNDLE', metadata_file_path: '/Workspace/b/state/metadata.json' };
  const result = await printed(answer({ deployment, edit_mode: 'UI_LOCKED' }));
  expect(result.stdout).toBe((await printed(answer())).stdout);
  expect(result.stderr).toContain("a bundle manages this job already, with its state in '/Workspace/b/state");
});

test('several triggers and a field that is newer than the schema are kept', async () => {
  const triggers = [{ schedule: SCHEDULE, pause_status: 'UNPAUSED' }, { periodic: { interval: 1, unit: 'DAYS' } }];
  const { status, stdout, stderr } = await printed(answer({ schedule: undefined, triggers, newer_field: 1 }));
  expect([status, stdout.match(/new \w+|addOverride/g)]).toEqual([
    0,
    ['new Job', 'new Schedule', 'new PeriodicTrigger', 'new NotebookTask', 'addOverride'],
  ]);
  expect(stderr).toContain("needs previews: ['multiple-triggers']");
});

test('text that the CLI would replace is a difference', async () => {
  expect(await printed(answer({ description: 'see ${bundle.name}' }))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/1 difference\n.*\$\{bundle.name\} as plain text/),
  });
});

test.each([
  [answer({}, { has_more: true }), 'is one page of a job'],
  [answer({}, { next_page_token: 'abc' }), 'is one page of a job'],
  [[answer()], 'is a list of 1 job'],
  [{ jobs: [answer(), answer()] }, 'is a list of 2 jobs'],
  [{ job_id: 1, run_id: 2, tasks: [nb('a')] }, 'is a run, not a job'],
  [{ error_code: 'NOT_FOUND', message: 'no such job' }, "is an error from Databricks: 'no such job'"],
  [{ job_id: 1, new_settings: { tasks: [nb('a')] } }, 'changes a part of a job'],
  [{ job_id: 1, new_settings: SETTINGS, fields_to_remove: [] }, 'changes a part of a job'],
  [answer({ tasks: undefined }), 'has no list of tasks'],
  [{ job_id: 1 }, 'has no list of tasks'],
  [{ name: 'old', notebook_task: { notebook_path: '/a' } }, 'has the single-task form'],
  [answer({}, { job_id: 1e21 }), 'has a job_id that is not a whole number'],
  [answer({}, { job_id: '1; rm x' }), 'has a job_id that is not a whole number'],
  ['{"job_id": 1, "settings": {', 'yaml-syntax'],
])('what is not one whole job is refused (%#)', async (content, message) => {
  const file = join(folder({ 'job.json': asText(content) }), 'job.json');
  expect(await runHere(['import', file])).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});

test('a bundle still needs --out', async () => {
  const root = folder({
    'databricks.yml': { bundle: { name: 'b' } },
    'two.yml': { resources: { jobs: { a: {}, b: {} } } },
  });
  for (const args of [[], [root], [join(root, 'two.yml')]])
    expect(await runHere(['import', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--out DIR'),
    });
});

describe('in a project', () => {
  const yaml = `# why it exists
resources:
  jobs:
    legacy:
      name: \${var.prefix} legacy
      schedule: {quartz_cron_expression: '0 0 6 * * ?', timezone_id: UTC, pause_status: UNPAUSED}
      timeout_seconds: 0 # none, on purpose
      tasks:
        - {task_key: a, notebook_task: {notebook_path: ../src/a.py}}
        - {task_key: b, run_job_task: {job_id: '\${resources.jobs.other.id}'}}
`;
  const root = {
    bundle: { name: 'b' },
    include: ['resources/*.yml'],
    variables: { prefix: { default: 'x' } },
    targets: { prod: { resources: { jobs: { legacy: { description: 'd' } } } } },
  };

  test('an included file keeps its paths, comments and pause status, and needs no bind', async () => {
    const at = folder({ 'databricks.yml': root, 'resources/legacy.yml': yaml, 'src/a.py': NOTEBOOK });
    const result = await run(at, ['import', 'resources/legacy.yml']);
    expect([result.status, result.stdout.includes('acknowledge')]).toEqual([0, false]);
    expect(result).toMatchSnapshot();
  });

  test('--out adds one file, whose steps work, and overwrites nothing', async () => {
    const at = folder({ 'bundle.ts': HEAD, 'job.json': asText(answer()), 'package.json': '{"type": "module"}' });
    expect((await run(at, ['synth'])).status).toBe(0);
    const { status, stdout } = await run(at, ['import', 'job.json', '--out', 'jobs']);
    expect([status, readdirSync(join(at, 'jobs'))]).toEqual([0, ['daily_orders_eu.job.ts']]);
    expect(stdout).toContain('databricks bundle deployment bind daily_orders_eu 42 --target prod\n');
    const [, lines] = /add to bundle.ts:\n(.*\n.*\n)/.exec(stdout);
    expect((await pasted({ stdout: lines }, at)).prod.name).toBe(SETTINGS.name);
    expect(lines).toContain("'./jobs/daily_orders_eu.job.js'");
    expect(typeErrors([join(at, 'bundle.ts')])).toEqual([]);
    expect(await run(at, ['import', 'job.json', '--out', 'jobs'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('exists already'),
    });
    expect((await run(at, ['import', 'job.json'])).stderr).toContain('has a job with the key daily_orders_eu already');
  });

  test('--out beside hand-written YAML writes no app that would replace it', async () => {
    const at = folder({ 'databricks.yml': { bundle: { name: 'b' } }, 'job.json': asText(answer()) });
    expect((await run(at, ['import', 'job.json', '--out', '.'])).stdout).toContain(
      'databricks.yml is not written by an app',
    );
    expect(existsSync(join(at, 'bundle.ts'))).toBe(false);
  });
});

test('--out outside any project writes an app, with the folder as its root', async () => {
  const at = folder({ 'downloads/job.json': asText(answer()) });
  const { status, stdout } = await run(at, ['import', 'downloads/job.json', '--out', 'my app']);
  expect([status, stdout.split('Next:\n')[1]]).toEqual([
    0,
    expect.stringMatching(/synth 'my app\/bundle.ts'\n {2}cd 'my app'\n.*\n.*bind daily_orders_eu 42\n$/),
  ]);
  expect((await run(at, ['synth', 'my app/bundle.ts'])).status).toBe(0);
  expect(readFileSync(join(at, 'my app/databricks.yml'), 'utf8')).toContain('daily_orders_eu:');
});

test('the local files of a job outside any project stay in reach', async () => {
  const jobs = { j: { tasks: [{ task_key: 'a', notebook_task: { notebook_path: './a.py' } }] } };
  const at = folder({ 'job.yml': { resources: { jobs } }, 'a.py': NOTEBOOK });
  expect(await run(at, ['import', 'job.yml', '--out', 'app'])).toMatchObject({ status: 0, stderr: '' });
  expect((await run(at, ['synth', 'app/bundle.ts'])).status).toBe(0);
  expect(existsSync(join(at, 'databricks.yml'))).toBe(true);
});
