import {
  Bundle,
  ContinuousTrigger,
  Duration,
  FileArrivalTrigger,
  Job,
  perTarget,
  RawTrigger,
  Schedule,
  TableUpdateTrigger,
  Target,
  Variable,
} from 'lakeflow-cdk';
import { jobIn, notebook, sales, written } from '../../support';

const DAILY = { cron: '0 0 6 * * ?', timezone: 'UTC' };
const SQL = { sqlQueryId: 'q', warehouseId: 'w' };
const CRON = { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'UTC' };

describe('triggers', () => {
  test.each([
    [
      (job) => new Schedule(job, 't', { ...DAILY, sqlCondition: SQL }),
      { schedule: CRON, sql_condition: { sql_query_id: 'q', warehouse_id: 'w' } },
      { schedule: { ...CRON, sql_condition: { sql_query_id: 'q', warehouse_id: 'w' } } },
    ],
    [(job) => new ContinuousTrigger(job, 't'), { continuous: {} }, { continuous: {} }],
    [
      (job) => new FileArrivalTrigger(job, 't', { url: '/Volumes/a/b/c', minTimeBetweenTriggers: Duration.minutes(2) }),
      { file_arrival: { url: '/Volumes/a/b/c/', min_time_between_triggers_seconds: 120 } },
    ],
    [
      (job) => new TableUpdateTrigger(job, 't', { tableNames: ['a.b.c'] }),
      { table_update: { table_names: ['a.b.c'], condition: 'ALL_UPDATED' } },
    ],
    [
      (job) => new RawTrigger(job, 't', { kind: 'job_completion', definition: { if_status: 'DONE' } }),
      { job_completion: { if_status: 'DONE' } },
    ],
  ])(
    'kind %# is an array entry with the preview, and the single form without',
    (add, entry, single = { trigger: entry }) => {
      const { bundle, job } = sales();
      add(job);
      const { targets, bundle: settings } = written(bundle);
      expect(targets.dev.resources.jobs.orders).toEqual({ triggers: [{ pause_status: 'PAUSED', ...entry }] });
      expect(targets.prod.resources.jobs.orders).toEqual(single);
      expect(settings.databricks_cli_version).toBe('>= 1.15.0');
    },
  );

  test("triggerForm 'single' opts out, and then no version floor is written", () => {
    const { bundle, job } = sales({ triggerForm: 'single' });
    new Schedule(job, 't', DAILY);
    expect(written(bundle)).toMatchObject({ resources: { jobs: { orders: { schedule: CRON } } } });
    expect(written(bundle).bundle).toEqual({ name: 'sales' });
  });

  describe.each([[[]], [['multiple-triggers']]])('with the previews %j, pausing', (previews) => {
    test.each([
      [{}, undefined, 'UNPAUSED'],
      [{ mode: 'development' }, undefined, 'PAUSED'],
      [{ mode: 'development' }, false, 'UNPAUSED'],
      [{ presets: { triggerPauseStatus: 'PAUSED' } }, undefined, 'PAUSED'],
      [{}, true, 'PAUSED'],
      [{}, 'variable', 'PAUSED'],
    ])('in %j with paused %s is %s', (props, paused, status) => {
      const bundle = new Bundle('b');
      new Target(bundle, 't', { ...props, previews });
      const job = new Job(bundle, 'orders');
      notebook(job, 'a');
      new Schedule(job, 't', {
        ...DAILY,
        paused: paused === 'variable' ? new Variable(bundle, 'p', { default: 'PAUSED' }) : paused,
      });
      const { schedule, triggers } = jobIn(bundle, 't');
      expect((schedule ?? triggers[0]).pause_status).toBe(status);
      expect(bundle.validate()).toEqual([]);
    });
  });

  test('paused: false for all targets warns in development, and asked for there it does not', () => {
    const found = [false, perTarget({ dev: false, prod: undefined })].map((paused) => {
      const { bundle, job } = sales();
      new Schedule(job, 't', { ...DAILY, paused });
      return bundle.validate();
    });
    expect(found).toMatchObject([
      [{ rule: 'trigger-live-in-development', targets: ['dev'], path: 'sales/orders/t' }],
      [],
    ]);
  });

  test("several in any target write the queue and concurrency everywhere, but leave the job's and a preset's own", () => {
    const { bundle, job } = sales({ queue: perTarget({ prod: { enabled: false } }, { otherwise: undefined }) });
    new Target(bundle, 'qa', { presets: { jobsMaxConcurrentRuns: 3 } });
    new Schedule(job, 'a', DAILY);
    new Schedule(job, 'b', { ...DAILY, onlyIn: ['dev'] });
    const settings = ['dev', 'prod', 'qa']
      .map((name) => jobIn(bundle, name))
      .map((one) => [one.max_concurrent_runs, one.queue.enabled]);
    expect(settings).toEqual([
      [1, true],
      [1, false],
      [3, true],
    ]);
  });

  test('two tables need a condition, and file events lift the table limit', () => {
    const tableNames = Array.from({ length: 11 }, (_, index) => `a.b.t${index}`);
    const bundle = new Bundle('b');
    for (const [name, fileEvents] of Object.entries({ on: true, off: false, unknown: undefined }))
      new Target(bundle, name, { fileEvents });
    const job = new Job(bundle, 'j');
    notebook(job, 'a');
    new TableUpdateTrigger(job, 't', { tableNames });
    expect(
      bundle
        .validate()
        .map(({ rule, severity, targets }) => `${severity} ${rule} ${targets}`)
        .sort(),
    ).toEqual([
      'error too-many-tables off',
      'warning table-condition-missing on,off,unknown',
      'warning too-many-tables unknown',
    ]);
  });
});
