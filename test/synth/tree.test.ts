import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Construct } from 'constructs';
import { Bundle, Defaults, Job, Pipeline, perTarget, Schedule, Target } from 'lakeflow-cdk';
import { check, folder, jobIn, NOTEBOOK, notebook, rulesOf, sales, taskIn } from '../support';

describe("what every construct's node offers", () => {
  test('a dependency between tasks is written', () => {
    const { bundle, job, load } = sales();
    notebook(job, 'after').node.addDependency(load);
    expect(bundle.validate()).toEqual([]);
    expect(taskIn(bundle, 'prod', 'after').depends_on).toEqual([{ task_key: 'load' }]);
  });

  test('any other dependency is refused', () => {
    const { bundle, job, load } = sales();
    const other = new Job(bundle, 'other');
    other.node.addDependency(job);
    notebook(other, 'a').node.addDependency(load);
    const steps = new Construct(job, 'steps');
    notebook(steps, 'b');
    steps.node.addDependency(load);
    expect(
      bundle
        .validate()
        .map(({ rule, path }) => `${rule} ${path}`)
        .sort(),
    ).toEqual([
      'unknown-dependency sales/other/a',
      'unsupported-dependency sales/orders/steps',
      'unsupported-dependency sales/other',
    ]);
  });

  test("a validation stops synth, on any construct, the user's own too", () => {
    const { bundle } = sales();
    new Construct(bundle, 'mine').node.addValidation({ validate: () => ['too few jobs'] });
    expect(() => bundle.render()).toThrow(/construct-validation at sales\/mine.*\n *too few jobs/);
  });

  test('a locked bundle without targets synthesizes', () => {
    const bundle = new Bundle('b');
    notebook(new Job(bundle, 'j'), 'a');
    bundle.node.lock();
    expect(bundle.render()['databricks.yml']).toContain('task_key: a');
  });
});

test('a file that an adjustment adds does not stay on the bundle', () => {
  const { bundle, job } = sales();
  job.adjust(() => bundle.addFile('a.py', 'pass'));
  expect(Object.keys(bundle.render())).toEqual(['databricks.yml', 'a.py']);
  bundle.node.tryRemoveChild('orders');
  expect(Object.keys(bundle.render())).toEqual(['databricks.yml']);
});

test('an override that an adjustment adds is for that target alone, each time', () => {
  const { bundle, job } = sales();
  job.adjust(({ target }) => target.name === 'dev' && job.addOverride('description', 'for dev'));
  const descriptions = ['dev', 'prod', 'prod'].map((name) => bundle.resolve(name).resources.jobs.orders.description);
  expect(descriptions).toEqual(['for dev', undefined, undefined]);
});

test.each([
  ({ job }) => notebook(job, 'late'),
  ({ job }) => job.adjust(() => {}),
  ({ load }) => load.addOverride('description', 'late'),
  ({ load }) => load.addDependency({ taskKey: 'other' }),
  ({ bundle }) => Defaults.of(bundle).add({ job: { description: 'late' } }),
])('any other change to the tree during synthesis is refused, since it would be lost (%#)', (change) => {
  const app = sales();
  app.job.adjust(() => change(app));
  expect(() => app.bundle.validate()).toThrow('too late once synthesis has begun');
  expect(() => change(app)).not.toThrow();
});

test('an async adjustment or onlyIn is an error, since its answer would be lost', () => {
  const { bundle, job } = sales();
  job.adjust(async () => {});
  notebook(job, 'b', { onlyIn: async () => false });
  expect(bundle.validate().map(({ message }) => message)).toEqual([
    expect.stringContaining('async'),
    expect.stringContaining('async'),
  ]);
});

describe('generated YAML that is included', () => {
  const extra = (cron) =>
    `resources: {jobs: {extra: {schedule: {quartz_cron_expression: '${cron}', timezone_id: UTC}, tasks: [{task_key: a, notebook_task: {notebook_path: /a}}]}}}\n`;
  const withFile = (outdir, text, include = 'more/*.yml') => {
    const { bundle } = sales({}, { outdir, include: [include] });
    if (text) bundle.addFile('more/extra.yml', text);
    return bundle;
  };

  test('is checked as it will be written, at the line that adds it', () => {
    const root = folder();
    expect(withFile(root, extra('never')).validate()).toMatchObject([
      {
        rule: 'invalid-cron',
        path: expect.stringContaining('jobs.extra'),
        location: { file: 'test/synth/tree.test.ts' },
      },
    ]);
    expect(withFile(root, extra('0 0 6 * * ?'), 'more/extra.yml').validate()).toEqual([]);
  });

  test('is not read from the disk, whether it has changed or is no longer generated', () => {
    const root = folder();
    withFile(root, extra('0 0 6 * * ?')).synth();
    const hour = withFile(root, extra('0 0 7 * * ?')).resolve('prod').resources.jobs.extra.schedule;
    expect(hour.quartz_cron_expression).toBe('0 0 7 * * ?');
    expect(Object.keys(withFile(root).resolve('prod').resources.jobs)).toEqual(['orders']);
    expect(existsSync(join(root, 'more/extra.yml'))).toBe(true);
  });

  test('is checked when an adjustment adds it', () => {
    const bundle = withFile(folder());
    bundle.node.findChild('orders').adjust(() => bundle.addFile('more/late.yml', extra('never')));
    expect(rulesOf(bundle.validate())).toEqual(['invalid-cron']);
  });
});

test('a generated file has to be of the kind that its task runs', () => {
  const { bundle, job } = sales({}, { outdir: folder() });
  bundle.addFile('plain.py', 'pass');
  notebook(job, 'b', { notebookPath: './plain.py' });
  expect(rulesOf(bundle.validate())).toEqual(['wrong-file-kind']);
});

test.each([
  ['shared/n.py', 'error', "write '../shared/n.py'"],
  ['shared/typo.py', 'warning', "write '../shared/typo.py'"],
  ['app/n.py', 'error', "write './n.py'"],
])('the absolute local path %s is reported', (path, severity, hint) => {
  const root = folder({ 'shared/n.py': NOTEBOOK, 'app/n.py': NOTEBOOK });
  const { bundle, job } = sales({}, { outdir: join(root, 'app') });
  notebook(job, 'b', { notebookPath: join(root, path) });
  notebook(job, 'c', { notebookPath: '/Users/someone@example.com/n' });
  expect(bundle.validate()).toMatchObject([
    { rule: 'absolute-local-path', severity, hint: expect.stringContaining(hint) },
  ]);
});

test('so is a file URL for a notebook, and an absolute folder to upload', () => {
  const root = folder({ 'shared/n.py': NOTEBOOK, 'app/n.py': NOTEBOOK });
  const { bundle, job } = sales({}, { outdir: join(root, 'app'), sync: { paths: ['.', join(root, 'shared')] } });
  notebook(job, 'b', { notebookPath: `file://${join(root, 'app/n.py')}` });
  expect(
    bundle
      .validate()
      .map(({ hint }) => hint)
      .sort(),
  ).toEqual(["write '../shared'", "write './n.py'"]);
});

test.each([
  [(pipeline) => pipeline.field('shcema'), 'error', "did you mean 'schema'?"],
  [(pipeline) => pipeline.field('eventLog').field('catlog'), 'error', "did you mean 'catalog'?"],
  [(pipeline) => pipeline.field('somethingNewer'), 'warning', 'for its id'],
])('a field that a resource lacks is reported (%#)', (fieldOf, severity, hint) => {
  const { bundle, job } = sales();
  const pipeline = new Pipeline(bundle, 'etl', { schema: 's', libraries: [{ notebook: { path: '/n' } }] });
  const baseParameters = {
    wrong: fieldOf(pipeline),
    own: pipeline.field('schema'),
    filledIn: pipeline.field('creatorUserName'),
  };
  notebook(job, 'b', { baseParameters });
  expect(bundle.validate()).toMatchObject([
    { rule: 'unknown-reference', severity, hint: expect.stringContaining(hint) },
  ]);
});

describe("paused: false under a target's PAUSED preset", () => {
  const withPaused = (paused) => {
    const bundle = new Bundle('b');
    new Target(bundle, 'staging', { presets: { triggerPauseStatus: 'PAUSED' } });
    new Target(bundle, 'prod');
    const job = new Job(bundle, 'j');
    notebook(job, 'a');
    new Schedule(job, 's', { cron: '0 0 6 * * ?', timezone: 'UTC', paused });
    return bundle;
  };

  test('is a warning if all targets share it', () => {
    expect(withPaused(false).validate()).toMatchObject([
      { severity: 'warning', targets: ['staging'], message: expect.stringContaining('preset') },
    ]);
  });

  test('is fine if that target asks for it, in the app and in its file', () => {
    const bundle = withPaused(perTarget({ staging: false, prod: false }));
    expect([...bundle.validate(), ...check(bundle.render())]).toEqual([]);
  });
});

test('a bundle without targets gives a Target named default to the functions of its app', () => {
  const bundle = new Bundle('b');
  const description = perTarget((target) => `${target.name} ${target instanceof Target}`);
  notebook(new Job(bundle, 'orders', { description }), 'load');
  expect(jobIn(bundle, 'default').description).toBe('default true');
  expect(bundle.node.tryFindChild('default')).toBeUndefined();
});
