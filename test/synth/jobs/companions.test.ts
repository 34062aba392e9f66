import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Compute,
  Defaults,
  Duration,
  FreshnessCheck,
  Job,
  PythonWheelTask,
  perTarget,
  RunJobTask,
  RunValue,
  reliabilityRules,
  Schedule,
  TableUpdateTrigger,
  Variable,
} from 'lakeflow-cdk';
import { check, folder, jobIn, notebook, rulesOf, run, sales, taskIn } from '../../support';

const ALERTS = { emailNotifications: { onFailure: ['a@example.com'] }, timeout: Duration.hours(1) };

/** A job whose schedule goes to a companion in `prod`. */
function withCompanion(jobProps = {}, scheduleProps = {}, bundleProps = {}) {
  const app = sales({ companionJobs: true, ...ALERTS, ...jobProps }, bundleProps);
  new TableUpdateTrigger(app.job, 'rows', { tableNames: ['a.b.c'] });
  new Schedule(app.job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC', ...scheduleProps });
  return app;
}

const wheel = (job, props) =>
  new PythonWheelTask(job, 'wheel', {
    packageName: 'p',
    entryPoint: 'main',
    runsOn: Compute.existingCluster('c'),
    ...props,
  });
const freshness = (job, props = {}) =>
  new FreshnessCheck(job, 'fresh', { tables: ['a.b.c'], timestampColumn: 'at', maxAge: Duration.hours(26), ...props });

test("a companion with a SQL condition has the job's parameters, but none that would change its meaning", () => {
  const shared = [
    { name: 'region', default: 'eu' },
    { name: 'day', default: '{{job.start_time.iso_date}}' },
  ];
  const parameters = [...shared, { name: 'run', default: '{{job.run_id}}' }];
  const { bundle } = withCompanion({ parameters }, { sqlCondition: { sqlQueryId: 'q', warehouseId: 'w' } });
  expect(jobIn(bundle, 'prod', 'orders_daily').parameters).toEqual(shared);
  expect(bundle.validate()).toEqual([]);
  expect(jobIn(withCompanion({ parameters }).bundle, 'prod', 'orders_daily').parameters).toBeUndefined();
});

describe('the parameter that carries the cause', () => {
  test('is a warning for a wheel that gets it as a flag, also in a job that this one runs', () => {
    const { bundle, job } = withCompanion();
    wheel(job, { namedParameters: { day: '1' } });
    const [inner, positional] = ['inner', 'positional'].map((key) => new Job(bundle, key));
    wheel(inner, {});
    wheel(positional, { parameters: ['a'] });
    for (const other of [inner, positional]) new RunJobTask(job, other.key, { job: other });
    expect(bundle.validate()).toMatchObject([
      {
        rule: 'companion-parameter-in-wheel',
        severity: 'warning',
        targets: ['prod'],
        count: 2,
        message: expect.stringContaining('--orders_trigger_type'),
      },
    ]);
  });

  test('can be left out, and the companion is still known as one', () => {
    const { bundle, job } = withCompanion({ triggerTypeParameter: false });
    wheel(job, { namedParameters: { day: '1' } });
    const seen = [];
    bundle.addRules({
      id: 'spy',
      severity: 'error',
      check: ({ companionOf }) => void (companionOf && seen.push(companionOf)),
    });
    expect(bundle.validate()).toEqual([]);
    expect(seen).toEqual(['orders']);
    expect(jobIn(bundle, 'prod').parameters).toBeUndefined();
    expect(jobIn(bundle, 'prod', 'orders_daily').tasks[0].run_job_task).toEqual({
      job_id: '${resources.jobs.orders.id}',
    });
  });

  test.each([
    (job) => notebook(job, 'b', { baseParameters: { cause: RunValue.triggerType } }),
    (job) => freshness(job),
  ])('cannot be left out while a task needs it (%#)', (add) => {
    const { bundle, job } = withCompanion({ triggerTypeParameter: false });
    add(job);
    expect(bundle.validate()).toMatchObject([{ rule: 'conflicting-fields', severity: 'error', targets: ['prod'] }]);
  });
});

describe('a companion that runs as another identity', () => {
  const runAs = { servicePrincipalName: '11111111-2222-3333-4444-555555555555' };
  const findings = ({ bundle }, options) =>
    rulesOf(check(bundle.render(), { rules: reliabilityRules, ...options })).filter((rule) =>
      rule.startsWith('companion'),
    );

  test('is a warning that is certain with a deployer, and opt-in without', () => {
    const app = withCompanion({ runAs });
    expect(findings(app, { user: 'me@example.com', rules: [] })).toEqual(['companion-cannot-start']);
    expect(findings(app, { user: 'me@example.com' })).toEqual(['companion-cannot-start']);
    expect(findings(app, { user: runAs.servicePrincipalName })).toEqual([]);
    expect(findings(app, {})).toEqual(['companion-may-not-start']);
    expect(findings(app, { rules: [] })).toEqual([]);
    expect(findings(withCompanion({}, {}, { runAs }), { user: 'me@example.com' })).toEqual(['companion-cannot-start']);
  });

  test.each([
    [{ permissions: [{ ...runAs, level: 'CAN_MANAGE_RUN' }] }, {}, 0],
    [{ permissions: [{ groupName: 'robots', level: 'CAN_MANAGE' }] }, {}, 0],
    [{}, { permissions: [{ ...runAs, level: 'CAN_RUN' }] }, 0],
    [{ permissions: [{ ...runAs, level: 'CAN_VIEW' }] }, {}, 1],
    [{ permissions: [{ userName: 'other@example.com', level: 'CAN_MANAGE' }] }, {}, 1],
  ])('needs a permission that may let it run the job (%#)', (jobProps, bundleProps, count) => {
    expect(findings(withCompanion({ runAs, ...jobProps }, {}, bundleProps), { user: 'me@example.com' })).toHaveLength(
      count,
    );
  });
});

describe('a freshness check', () => {
  test('is not retried by serverless compute, and is unchanged elsewhere', () => {
    const settings = [
      {},
      { runsOn: Compute.serverless('e', { environmentVersion: '4' }) },
      { warehouseId: 'w' },
      { runsOn: Compute.existingCluster('c') },
    ].map((props) => {
      const { bundle, job } = withCompanion();
      freshness(job, props);
      return taskIn(bundle, 'prod', 'fresh_check').disable_auto_optimization;
    });
    expect(settings).toEqual([true, true, undefined, undefined]);
  });

  test('is not any notebook with a parameter of that name, and such a notebook waits for the real one', () => {
    const baseParameters = { freshness_column: 'at', freshness_max_age_seconds: '1' };
    const plain = sales();
    notebook(plain.job, 'mine', { baseParameters });
    expect(plain.bundle.validate()).toEqual([]);
    const { bundle, job } = withCompanion();
    notebook(job, 'mine', { baseParameters });
    freshness(job);
    expect(taskIn(bundle, 'prod', 'mine').depends_on).toContainEqual({ task_key: 'fresh_check' });
  });

  test('is known in its written file by a note, or without one by its whole shape', () => {
    const unheard = (notebookPath, edit) => {
      const { bundle, job } = withCompanion({ emailNotifications: undefined });
      freshness(job).task.addOverride('notebook_task.notebook_path', notebookPath);
      const files = bundle.render();
      return rulesOf(check({ ...files, 'databricks.yml': edit(files['databricks.yml']) }));
    };
    const withoutNotes = (text) => text.replace(/^ *# lakeflow-cdk freshness-check\n/gm, '');
    expect(unheard('/Workspace/own_copy', String)).toEqual(['freshness-check-unheard']);
    expect(unheard('/Workspace/own_copy', withoutNotes)).toEqual([]);
    expect(unheard(undefined, withoutNotes)).toEqual(['freshness-check-unheard']);
  });
});

describe('the note of a companion', () => {
  const NOTE = /^ *# lakeflow-cdk companion\n/gm;
  const spyOn = (seen) => ({
    id: 'spy',
    severity: 'error',
    check: ({ key, companionOf }) => void (companionOf && seen.push([key, companionOf])),
  });
  const companionsIn = (files) => {
    const seen = [];
    check(files, { rules: [spyOn(seen)] });
    return seen;
  };
  /** A companion with nothing left of the shape that synth gives. */
  function reshaped() {
    const { bundle } = withCompanion({ triggerTypeParameter: false });
    bundle.addOverride('resources.jobs.orders_daily.description', perTarget({ dev: undefined, prod: 'The backup.' }));
    return bundle;
  }

  test('is written once above its task, and is what makes it one', () => {
    const text = reshaped().render()['databricks.yml'];
    expect(text.match(NOTE)).toHaveLength(1);
    expect(text).toMatch(/# lakeflow-cdk companion\n *- task_key: run\n/);
    expect(companionsIn(text)).toEqual([['orders_daily', 'orders']]);
    expect(companionsIn(text.replace(NOTE, ''))).toEqual([]);
  });

  test('is not given to a job of the user that only runs another', () => {
    const { bundle, job } = sales();
    new Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
    new RunJobTask(new Job(bundle, 'orders_daily'), 'run', { job });
    expect(bundle.render()['databricks.yml']).not.toMatch(NOTE);
  });

  test.each([true, false])(
    'is implied by the shape in a file without notes (parameter: %s)',
    (triggerTypeParameter) => {
      const text = withCompanion({ triggerTypeParameter }).bundle.render()['databricks.yml'];
      expect(companionsIn(text.replace(NOTE, ''))).toEqual([['orders_daily', 'orders']]);
    },
  );

  const RUN = { task_key: 'run', run_job_task: { job_id: '${resources.jobs.main.id}' } };
  const CAUSE = { job_parameters: { main_trigger_type: '{{job.trigger.type}}' } };
  const MAIN = { name: 'main', tasks: [{ task_key: 'a', notebook_task: { notebook_path: '/Workspace/a' } }] };

  test('is implied by a shape that the base and a target share between them', () => {
    const overlay = { resources: { jobs: { backup: { tasks: [{ task_key: 'run', run_job_task: CAUSE }] } } } };
    const resources = { jobs: { main: MAIN, backup: { name: 'backup', tasks: [RUN] } } };
    expect(companionsIn({ bundle: { name: 'b' }, resources, targets: { prod: overlay } })).toEqual([
      ['backup', 'main'],
    ]);
  });

  test('is implied in YAML that an app includes', () => {
    const backup = { name: 'backup', tasks: [{ ...RUN, run_job_task: { ...RUN.run_job_task, ...CAUSE } }] };
    const outdir = folder({ 'kept.yml': { resources: { jobs: { main: MAIN, backup } } } });
    const { bundle } = sales({}, { outdir, include: ['kept.yml'] });
    const seen = [];
    bundle.addRules(spyOn(seen));
    bundle.validate();
    expect(seen).toContainEqual(['backup', 'main']);
  });

  test.each([
    ['with notes', String],
    ['without notes', (text) => text.replace(/^ *# lakeflow-cdk .*\n/gm, '')],
  ])('survives an import of a file %s, as that of a freshness check does', async (_, edit) => {
    const { bundle, job } = withCompanion();
    freshness(job);
    const files = bundle.render();
    const kept = files['databricks.yml'].replace(/^# Generated .*\n/gm, '');
    const root = folder({ ...files, 'databricks.yml': edit(kept) });
    expect(await run(root, ['import', 'databricks.yml', '--out', '.'])).toMatchObject({ status: 0 });
    expect(readFileSync(join(root, 'bundle.ts'), 'utf8').match(/\.node\.addMetadata\(.*\)/g)).toEqual([
      ".node.addMetadata('lakeflow-cdk:note', 'freshness-check')",
      ".node.addMetadata('lakeflow-cdk:note', 'companion')",
    ]);
  });
});

describe('a companion that fails', () => {
  const hook = (digit) => ({ id: `${String(digit).repeat(8)}-2222-3333-4444-555555555555` });
  const SILENT = { emailNotifications: undefined };
  function alertsOf({ bundle }) {
    const { email_notifications, webhook_notifications, notification_settings } = jobIn(bundle, 'prod', 'orders_daily');
    expect(bundle.validate()).toEqual([]);
    return { email_notifications, webhook_notifications, notification_settings };
  }

  test('tells those whom its job tells of a failure, and of nothing else', () => {
    const app = withCompanion({
      emailNotifications: { onFailure: ['a@example.com'], onSuccess: ['b@example.com'] },
      webhookNotifications: { onFailure: [hook(1)], onStart: [hook(2)] },
      notificationSettings: { noAlertForCanceledRuns: true },
    });
    notebook(app.job, 'own', { emailNotifications: { onFailure: ['task@example.com'] } });
    expect(alertsOf(app)).toEqual({
      email_notifications: { on_failure: ['a@example.com'] },
      webhook_notifications: { on_failure: [hook(1)] },
      notification_settings: { no_alert_for_canceled_runs: true },
    });
  });

  test("tells the tasks' recipients if the job has none, within the limit of destinations", () => {
    const app = withCompanion({ emailNotifications: { onSuccess: ['b@example.com'] } });
    notebook(app.job, 'one', {
      emailNotifications: { onFailure: ['one@example.com'] },
      webhookNotifications: { onFailure: [hook(1), hook(2)] },
      notificationSettings: { noAlertForSkippedRuns: true, noAlertForCanceledRuns: true, alertOnLastAttempt: true },
    });
    notebook(app.job, 'two', {
      emailNotifications: { onFailure: ['two@example.com', 'one@example.com'] },
      webhookNotifications: { onFailure: [hook(2), hook(3), hook(4)] },
      notificationSettings: { noAlertForSkippedRuns: true },
    });
    expect(alertsOf(app)).toEqual({
      email_notifications: { on_failure: ['one@example.com', 'two@example.com'] },
      webhook_notifications: { on_failure: [hook(1), hook(2), hook(3)] },
      notification_settings: { no_alert_for_skipped_runs: true },
    });
  });

  test('gets no empty blocks from a job that tells nobody', () => {
    const app = withCompanion({ ...SILENT, notificationSettings: { noAlertForCanceledRuns: true } });
    expect(alertsOf(app)).toEqual({});
  });

  const told = ['late@example.com'];
  test.each([
    ['a default', ({ bundle }) => Defaults.of(bundle).add({ job: { emailNotifications: { onFailure: told } } })],
    ['an override', ({ job }) => job.addOverride('email_notifications.on_failure', told)],
    [
      'an adjustment',
      ({ job }) => job.adjust((one) => void Object.assign(one.job, { email_notifications: { on_failure: told } })),
    ],
    [
      'a variable',
      ({ bundle, job }) =>
        job.addOverride('email_notifications.on_failure', new Variable(bundle, 'told', { default: told })),
    ],
  ])('follows %s', (_, change) => {
    const app = withCompanion(SILENT);
    change(app);
    expect(alertsOf(app)).toEqual({ email_notifications: { on_failure: told } });
  });

  test('shares a block that is one variable, and is not asked for the health rules of its job', () => {
    const block = { on_failure: told, on_duration_warning_threshold_exceeded: told };
    const props = { onFailure: told, onDurationWarningThresholdExceeded: told };
    const health = { rules: [{ metric: 'RUN_DURATION_SECONDS', op: 'GREATER_THAN', value: 60 }] };
    const app = withCompanion({ ...SILENT, health });
    app.job.addOverride('email_notifications', new Variable(app.bundle, 'alerts', { default: props }));
    expect(alertsOf(app)).toEqual({ email_notifications: block });
  });

  test('has a mistake in a recipient reported once', () => {
    const { bundle } = withCompanion({ emailNotifications: { onFailure: ['nobody'] } });
    expect(bundle.validate()).toMatchObject([{ rule: 'invalid-recipient', path: 'sales/orders' }]);
  });

  test('is reported by the reliability rules if only its job alerts', () => {
    const unheard = ({ bundle }) =>
      check(bundle.render(), { rules: reliabilityRules }).flatMap(({ rule, message }) =>
        rule === 'no-failure-notification' ? message : [],
      );
    const late = withCompanion(SILENT);
    late.bundle.addOverride('resources.jobs.orders.email_notifications.on_failure', told);
    expect(unheard(late)).toEqual(["nobody is told when this companion cannot start 'orders'"]);
    expect(unheard(withCompanion(SILENT))).toEqual(['nobody is told when this job fails']);
    expect(unheard(withCompanion())).toEqual([]);
  });
});
