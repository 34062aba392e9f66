// The outputs that leave the machine hide the same values, and say what the text says.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { FINDING_FORMATS } from '../../src/report/formats';
import { folder, run, runHere } from '../support';
import { app } from '../support/apps';

/** Any other format of findings is held to hiding values. */
const STAY_ON_THE_MACHINE = ['text', 'json'];

const notebook = (base_parameters) => ({ notebook_task: { notebook_path: '/Workspace/n', base_parameters } });
const task = (settings) => ({ tasks: [{ task_key: 't', ...settings }] });
const script = (parameters) => task({ spark_python_task: { python_file: '/Workspace/p.py', parameters } });
const cluster = (spark_env_vars, more = {}) =>
  task({ ...notebook(more), new_cluster: { spark_version: '16.4.x-scala2.12', node_type_id: 'a', spark_env_vars } });
const schedule = (quartz_cron_expression, more = {}) => ({
  schedule: { quartz_cron_expression, timezone_id: 'UTC', ...more },
});
const bundle = (job, variables = {}, more = {}) => ({
  'databricks.yml': {
    bundle: { name: 'b' },
    variables,
    resources: { jobs: { j: { name: 'j', ...task(notebook({ a: 'b' })), ...job } } },
    ...more,
  },
});

/** A team's rule that tells all that it sees, also in a form that no search would find. */
const TELLTALE = {
  'lakeflow-cdk.yml': 'version: 1\nrules: [./r.js]',
  'r.js': `module.exports = { id: 'tell', severity: 'warning', summary: 'Tells.', checkBundle({ bundle, report }) {
    const text = JSON.stringify(bundle);
    report(text, { hint: [...text].reverse().join('') });
  } };`,
};

/** All that those outputs hold, with standard error. */
async function outputs(before, after, env = {}) {
  const [was, now] = [folder(before), folder(after)];
  const file = join(folder(), 'r.html');
  const commands = [
    ['diff', was, now, '--format', 'markdown'],
    ['diff', now, was, '--format', 'markdown'],
    ...Object.keys(FINDING_FORMATS)
      .filter((format) => !STAY_ON_THE_MACHINE.includes(format))
      .map((format) => ['validate', now, '--format', format]),
    ['report', now, '--out', file],
  ];
  const texts: string[] = [];
  for (const command of commands) {
    const { status, stdout, stderr } = await runHere(command, env);
    expect(stderr).not.toMatch(/^error: /m);
    texts.push(stdout, stderr);
    if (command[0] === 'report' && !status) texts.push(/<script id="data".*/.exec(readFileSync(file, 'utf8'))[0]);
  }
  return texts.join('\n');
}

/** The pieces of some values that a text holds, in any letter case. */
const piecesIn = (text, ...values) =>
  values
    .flatMap((value) => [...value.toLowerCase().matchAll(/(?=(.{7}))/g)].map(([, piece]) => piece))
    .filter((piece) => text.toLowerCase().includes(piece));

const V = '${var.v}';
const given = (value) => ({ v: { default: value } });

/** Places where only its form gives a value away. */
const OPEN = {
  parameter: (value) => bundle(task(notebook({ x: value }))),
  description: (value) => bundle({ description: `${'Long. '.repeat(18)}Use ${value} ${'for now '.repeat(30)}` }),
  loop: (value) =>
    bundle(task({ for_each_task: { inputs: `["${value}"]`, task: { task_key: 'i', ...notebook({}) } } })),
  unknownField: (value) => bundle({ extra: value }),
  wrongType: (value) => bundle({ timeout_seconds: `${value}x` }),
  variable: (value) => bundle({ name: `j ${V}`, tags: { x: V } }, given(value)),
};

/** Places where anything is hidden. */
const GUARDED = {
  named: (value) => bundle({ parameters: [{ name: 'sftp_pass', default: value }] }),
  flag: (value) => bundle(script(['--api-key', value])),
  notAList: (value) => bundle(script(`--token ${value}`)),
  url: (value) => bundle({ trigger: { file_arrival: { url: `s3://me:${value}@bucket/in` } } }),
  environment: (value) => bundle(cluster({ A: value, B: `\${${value}}` })),
  notAMapping: (value) => bundle(cluster(value)),
  alsoElsewhere: (value) => bundle(task(notebook({ password: `${value}x`, again: `${value}x` }))),
  feedsEnvironment: (value) => bundle({ ...cluster({ A: `a ${V}` }, { x: V }), ...schedule(V) }, given(value)),
  feedsText: (value) => bundle({ name: V, ...script([`--password=${V}`]) }, given(value)),
  feedsComplex: (value) =>
    bundle({ name: V, ...cluster('${var.all}') }, { ...given(value), all: { type: 'complex', default: { A: V } } }),
  inTarget: (value) =>
    bundle({ name: V, tags: { token: V } }, { v: {} }, { targets: { prod: { variables: { v: value } } } }),
  nested: (value) =>
    bundle(
      { name: '${var.v_default}', tags: { token: '${var.v_${bundle.target}}' } },
      { v_default: { default: value } },
    ),
  runValue: (value) =>
    bundle({ parameters: [{ name: 'p', default: value }], ...task(notebook({ pwd: '{{job.parameters.p}}' })) }),
  passed: () =>
    bundle(
      { ...schedule('${var.passed}'), name: '${var.passed}', max_concurrent_runs: '${var.passed}' },
      { passed: {} },
    ),
  overridden: (value) => ({
    ...bundle({ trigger: { table_update: { table_names: [`${V}.t`] } }, timeout_seconds: V }, given('a')),
    '.databricks/bundle/default/variable-overrides.json': JSON.stringify({ v: value }),
  }),
  alias: (value) => ({ 'databricks.yml': `bundle: { name: b }\nvariables:\n  token:\n    default: *${value}\n` }),
  misread: (value) => ({
    'databricks.yml': `bundle: { name: b }\nresources: { jobs: { j: { parameters: [{ name: pin, default: 0${value} }] } } }`,
  }),
};

describe('a planted value reaches no output, whole or in part', () => {
  const random = fc.stringMatching(/^(?:[g-z][G-Z]\d){5,12}$/);
  const plain = fc.stringMatching(/^(?:(?:[bgkvz][aiou]){5}|[1-9]{10})$/);
  const cases = [
    ...Object.entries(OPEN).map(([name, plant]) => [name, plant, random] as const),
    ...Object.entries(GUARDED).map(([name, plant]) => [name, plant, fc.oneof(random, plain)] as const),
  ];
  test.each(cases)('%s', async (_, plant, values) => {
    const holds = async (earlier, later) => {
      const text = await outputs(plant(earlier), plant(later), { BUNDLE_VAR_passed: later });
      expect(piecesIn(text, earlier, later)).toEqual([]);
    };
    await fc.assert(fc.asyncProperty(fc.noBias(values), fc.noBias(values), holds), { seed: 23, numRuns: 3 });

    // A team's rule needs a process of its own.
    const [value] = fc.sample(fc.noBias(values), { seed: 23, numRuns: 1 });
    const root = folder({ ...plant(value), ...TELLTALE });
    const { stdout } = await run(root, ['validate', '--format', 'github'], { BUNDLE_VAR_passed: value });
    expect(stdout).toMatch(/title=(?:tell|yaml-syntax)/);
    expect(piecesIn(stdout, value, [...value].reverse().join(''))).toEqual([]);
  });
});

describe('hiding changes no verdict', () => {
  const variables = { v: {}, host: {}, runs: {} };
  const env = { BUNDLE_VAR_v: 'PAUSED', BUNDLE_VAR_host: 'https://other.example.com', BUNDLE_VAR_runs: '0' };

  test('of diff, where dangers rest on passed values', async () => {
    const before = folder(bundle(schedule('0 0 6 * * ?'), variables, { workspace: { host: 'https://a.example.com' } }));
    const job = { ...schedule('0 0 6 * * ?', { pause_status: V }), max_concurrent_runs: '${var.runs}' };
    const after = folder(bundle(job, variables, { workspace: { host: '${var.host}' } }));
    const diff = (...flags) => runHere(['diff', before, after, '--fail-on-danger', ...flags], env);
    const [text, markdown] = [await diff(), await diff('--format', 'markdown')];
    expect([text.status, markdown.status]).toEqual([1, 1]);
    expect(markdown.stdout).toContain(`### Bundle: ${text.stdout.trim().split('\n').at(-1)}\n`);
    expect(markdown.stdout).toContain('(paused) rests on a hidden value');
    expect(markdown.stdout).not.toContain('other.example');
    const allowed = ['paused', 'stopped', 'deployment-moved'].flatMap((kind) => ['--allow', kind]);
    expect((await diff('--format', 'markdown', ...allowed)).status).toBe(0);
  });

  test('of validate, which still quotes what is not hidden', async () => {
    const job = { ...schedule('0 0 6 * * *', { timezone_id: V }), ...cluster({ A: 'b' }), timeout_second: 5 };
    const root = folder(bundle(job, variables));
    const validate = (format) => runHere(['validate', root, '--format', format], env);
    const [json, github, sarif] = [await validate('json'), await validate('github'), await validate('sarif')];
    const found = JSON.parse(json.stdout).diagnostics.map(({ rule, severity, location }) => [
      rule,
      severity,
      location.line,
    ]);
    const results = JSON.parse(sarif.stdout).runs[0].results;
    expect(results.map((one) => [one.ruleId, one.level, one.locations[0].physicalLocation.region.startLine])).toEqual(
      found,
    );
    expect([json.status, github.status, sarif.status]).toEqual([1, 1, 1]);
    expect(json.stdout).toContain("'PAUSED'");
    expect(github.stdout).not.toContain('PAUSED');
    expect(github.stdout).toContain("'0 0 6 * * *'");
    expect(github.stdout).toContain("did you mean 'timeout_seconds'?");
  });
});

test('a change shows although both of its values are hidden, also through another variable', async () => {
  const side = (host) =>
    folder(bundle({ tags: { x: V } }, { ...given('${var.host};password=a'), host: { default: host } }));
  const { stdout } = await runHere(['diff', side('one'), side('two'), '--format', 'markdown']);
  const [, now, was] = /j now has tags\.x: '\(hidden (\d+)\)', was '\(hidden (\d+)\)'/.exec(stdout);
  expect(now).not.toBe(was);
});

test.each(['text', 'json'])('diff as %s lacks only the passed values that are secret by a name', async (format) => {
  const variables = { db_password: {}, v: {}, region: {} };
  const tags = { a: '${var.db_password}', token: V, c: '${var.region}', pwd: 'written' };
  const env = { BUNDLE_VAR_db_password: 'swordfish', BUNDLE_VAR_v: 'swordfish', BUNDLE_VAR_region: 'europe' };
  const sides = [{}, { tags }].map((job) => folder(bundle(job, variables)));
  const { stdout } = await runHere(['diff', ...sides, '--format', format], env);
  expect(stdout.match(/'[^']*'/g).sort()).toEqual(["'${var.db_password}'", "'${var.v}'", "'europe'", "'written'"]);
});

test.each([
  ['alone', {}],
  ['beside another bundle', { 'other/databricks.yml': 'bundle: { name: other }' }],
])('what an app throws %s is free text', async (_, others) => {
  const said = async (message) => {
    const root = folder({ 'own/bundle.ts': app(`throw new Error('${message}');`), ...others });
    const { status, stdout, stderr } = await run(root, ['validate', '--format', 'github']);
    expect(status).toBe(1);
    expect(stdout + stderr).toContain('own/bundle.ts');
    return stdout + stderr;
  };
  expect(await said('cannot sign in with Summer2024!')).not.toContain('Summer');
  expect(await said('the region is not set')).toContain('the region is not set');
});

test("an app's own rule, which runs in the app's process, tells no hidden value", async () => {
  const body = `const tagged = new Job(bundle, 'tagged', { tags: { token: 'swordfish', team: 'sales' } });
new NotebookTask(tagged, 't', { notebookPath: '/Workspace/n' });
bundle.addRules({ id: 'tell', severity: 'error', summary: 'Tells.', check: ({ job, report }) => job.tags && report(JSON.stringify(job.tags)) });`;
  const { status, stdout } = await run(folder({ 'bundle.ts': app(body) }), ['validate', '--format', 'github']);
  expect(status).toBe(1);
  expect(stdout).toContain('{"token":"(hidden 1)","team":"sales"}');
});
