import {
  ContinuousTrigger,
  Defaults,
  Duration,
  FileArrivalTrigger,
  Group,
  Job,
  PeriodicTrigger,
  Pipeline,
  perTarget,
  Schedule,
  TableUpdateTrigger,
} from 'lakeflow-cdk';
import { jobIn, notebook, rulesOf, sales } from '../../support';

const cron = '0 0 6 * * ?';

describe('trigger defaults', () => {
  test('reach the kinds that take them, unless the trigger says otherwise', () => {
    const { bundle, job } = sales();
    Defaults.of(bundle).add({ trigger: { timezone: 'UTC', waitAfterLastChange: Duration.minutes(2), paused: true } });
    Defaults.of(job).add({ trigger: { minTimeBetweenTriggers: Duration.minutes(5) } });
    new Schedule(job, 'a', { cron });
    new Schedule(job, 'b', { cron, timezone: 'Asia/Tokyo', paused: false });
    new FileArrivalTrigger(job, 'c', { url: '/Volumes/a/b/c' });
    new TableUpdateTrigger(job, 'd', { tableNames: ['a.b.c'], waitAfterLastChange: null });
    new PeriodicTrigger(job, 'e', { interval: 1, unit: 'DAYS' });
    const cooldown = { min_time_between_triggers_seconds: 300 };
    expect(jobIn(bundle, 'prod').triggers).toEqual([
      { pause_status: 'PAUSED', schedule: { quartz_cron_expression: cron, timezone_id: 'UTC' } },
      { pause_status: 'UNPAUSED', schedule: { quartz_cron_expression: cron, timezone_id: 'Asia/Tokyo' } },
      {
        pause_status: 'PAUSED',
        file_arrival: { url: '/Volumes/a/b/c/', wait_after_last_change_seconds: 120, ...cooldown },
      },
      { pause_status: 'PAUSED', table_update: { table_names: ['a.b.c'], condition: 'ALL_UPDATED', ...cooldown } },
      { pause_status: 'PAUSED', periodic: { interval: 1, unit: 'DAYS' } },
    ]);
  });

  test('`paused` may be chosen per target, and null follows the target again', () => {
    const { bundle, job } = sales();
    Defaults.of(bundle).add({ trigger: { paused: perTarget({ dev: false, prod: true }) } });
    new ContinuousTrigger(job, 'always');
    const other = new Job(bundle, 'other');
    notebook(other, 'a');
    new Schedule(other, 's', { cron, timezone: 'UTC', paused: null });
    expect(jobIn(bundle, 'dev').triggers[0].pause_status).toBe('UNPAUSED');
    expect(jobIn(bundle, 'prod').continuous.pause_status).toBe('PAUSED');
    expect(jobIn(bundle, 'prod', 'other').schedule.pause_status).toBe('UNPAUSED');
  });

  test('a schedule with no time zone from anywhere is an error', () => {
    const { bundle, job } = sales();
    new Schedule(job, 's', { cron });
    expect(bundle.validate()).toMatchObject([{ severity: 'error', message: expect.stringContaining('timezone') }]);
  });

  test('a mistake in them is reported once, at their line', () => {
    const { bundle, job } = sales({ companionJobs: true });
    const before = new Job(bundle, 'before');
    Defaults.of(bundle).add({ trigger: { timezone: 'Mars/Base', timeZone: 'UTC' } });
    notebook(before, 'a');
    new Schedule(job, 'a', { cron });
    new FileArrivalTrigger(job, 'b', { url: '/Volumes/a/b/c' });
    const found = bundle.validate();
    expect(rulesOf(found).sort()).toEqual(['invalid-timezone', 'unknown-prop']);
    expect(found.map(({ location }) => location.line)).toEqual([0, 0].fill(before._origin.site.line + 1));
  });
});

test('pipeline defaults merge maps, replace lists, and leave jobs alone', () => {
  const { bundle } = sales();
  const notifications = [{ emailRecipients: ['a@example.com'], alerts: ['on-update-failure'] }];
  Defaults.of(bundle).add({ pipeline: { tags: { org: 'shop' }, notifications, serverless: true, catalog: 'c' } });
  const team = new Group(bundle, 'team');
  Defaults.of(team).add({ pipeline: { tags: { team: 'sales' }, catalog: perTarget({ dev: undefined, prod: 'p' }) } });
  new Pipeline(team, 'one', { tags: { own: 'x' } });
  new Pipeline(bundle, 'two', { notifications: [], serverless: null });
  const { one, two } = bundle.resolve('prod').resources.pipelines;
  expect(one).toMatchObject({
    name: 'one',
    catalog: 'p',
    serverless: true,
    tags: { org: 'shop', team: 'sales', own: 'x' },
    notifications: [{ email_recipients: ['a@example.com'] }],
  });
  expect([two.catalog, two.serverless, two.notifications ?? []]).toEqual(['c', undefined, []]);
  expect([bundle.resolve('dev').resources.pipelines.one.catalog, jobIn(bundle, 'prod').tags]).toEqual(['c', undefined]);
});

test.each(['name', 'id'])("a pipeline's %s cannot have a default", (prop) => {
  const { bundle } = sales();
  Defaults.of(bundle).add({ pipeline: { [prop]: 'x' } });
  new Pipeline(bundle, 'one', { catalog: 'c', schema: 's' });
  expect(bundle.validate()).toContainEqual(
    expect.objectContaining({ rule: 'unknown-prop', message: expect.stringContaining('the pipeline defaults') }),
  );
});
