import { Duration, FreshnessCheck, Schedule } from 'lakeflow-cdk';
import { job, nb } from '../../../rules/cases';
import { folder, runHere, sales } from '../../../support';

async function dangers(...sides) {
  const { stdout } = await runHere(['diff', ...sides.map((files) => folder(files)), '-t', 'prod', '--format', 'json']);
  return JSON.parse(stdout).changes.flatMap(({ danger, kind, message }) => (danger ? `${kind}: ${message}` : []));
}

describe('a FreshnessCheck', () => {
  function checking(checks) {
    const { bundle, job: orders } = sales();
    new Schedule(orders, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
    for (const [id, tables] of Object.entries(checks))
      new FreshnessCheck(orders, id, { tables, timestampColumn: 'at', maxAge: Duration.hours(26) });
    return bundle.render();
  }
  const BOTH = { fresh: ['c.s.a', 'c.s.b'] };
  const lost = (tables) => [
    `freshness-check-removed: orders no longer checks the freshness of ${tables}, so it succeeds on stale data`,
  ];

  test.each([
    ['is removed', {}, lost('c.s.a and c.s.b')],
    ['drops a table', { fresh: ['c.s.b'] }, lost('c.s.a')],
    ['gives way to one of other tables', { other: ['c.s.x', 'c.s.b'] }, lost('c.s.a')],
    ['gets another id', { other: BOTH.fresh }, []],
    ['follows its tables to another catalog', { fresh: ['d.s.a', 'd.s.b'] }, []],
  ])('that %s', async (_, after, expected) => {
    expect(await dangers(checking(BOTH), checking(after))).toEqual(expected);
  });

  test('is known in a file from before notes, and counts as removed when it is disabled', async () => {
    const files = checking(BOTH);
    const edited = (from, to) => ({ ...files, 'databricks.yml': files['databricks.yml'].replace(from, to) });
    expect(await dangers(edited(/^.*# lakeflow-cdk freshness-check\n/m, ''), checking({}))).toHaveLength(1);
    const disabled = edited(/(freshness-check\n( *)- task_key.*\n)/, '$1$2  disabled: true\n');
    expect(await dangers(files, disabled)).toEqual(lost('c.s.a and c.s.b'));
  });
});

describe('failure notifications', () => {
  const MAIL = { email_notifications: { on_failure: ['a@x.com'] } };
  const HOOK = { webhook_notifications: { on_failure: [{ id: 'pager' }] } };
  const lost = (who) => [`last-notification-removed: j loses its last failure notification, which went to ${who}`];

  test.each([
    [MAIL, {}, lost('a@x.com')],
    [HOOK, { email_notifications: { on_success: ['a@x.com'], on_failure: [] } }, lost('destination pager')],
    [{ tasks: [nb('a'), nb('b', MAIL)] }, {}, lost('a@x.com')],
    [MAIL, { tasks: [nb('a'), nb('b', { ...MAIL, disabled: true })] }, lost('a@x.com')],
    [MAIL, HOOK, []],
    [{ ...MAIL, ...HOOK }, MAIL, []],
    [MAIL, { tasks: [nb('a', MAIL)] }, []],
    [{ email_notifications: { on_start: ['a@x.com'] } }, {}, []],
  ])('%j to %j', async (before, after, expected) => {
    const sides = [before, after].map((fields) => ({ 'databricks.yml': job(fields, { targets: { prod: {} } }) }));
    expect(await dangers(...sides)).toEqual(expected);
  });
});
