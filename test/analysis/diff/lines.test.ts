import { changesBetween } from '../../support/diff';

const task = (key, more = {}) => ({ task_key: key, notebook_task: { notebook_path: `/${key}` }, ...more });
const tasks = (count, more) => Array.from({ length: count }, (_, index) => task(`t${index}`, more?.(index)));
const bundle = (jobs) => ({ bundle: { name: 'b' }, resources: { jobs } });
const said = async (before, after, ...flags) =>
  (await changesBetween(bundle(before), bundle(after), ...flags)).map(({ message }) => message);

describe('what the API assumes', () => {
  const assumed = {
    run_if: 'ALL_SUCCESS',
    timeout_seconds: 0,
    email_notifications: {},
    webhook_notifications: { on_start: [] },
  };
  const inWorkspace = { notebook_task: { notebook_path: '/t0', source: 'WORKSPACE' } };

  test('is no change, whether it goes or comes', async () => {
    const quiet = { no_alert_for_skipped_runs: false };
    const written = {
      j: { timeout_seconds: 0, notification_settings: quiet, tasks: [task('t0', { ...assumed, ...inWorkspace })] },
    };
    const plain = { j: { tasks: tasks(1) } };
    expect([await said(written, plain), await said(plain, written)]).toEqual([[], []]);
  });

  test('is still named where it gives way to another value', async () => {
    expect(
      await said({ j: { tasks: [task('a', assumed)] } }, { j: { tasks: [task('a', { run_if: 'ALL_DONE' })] } }),
    ).toEqual(["j now has run_if in the task a: 'ALL_DONE', was 'ALL_SUCCESS'"]);
  });

  test('does not cover the source of a job with a git source, nor retries', async () => {
    const git_source = { git_url: 'https://example.com/r', git_provider: 'gitHub', git_branch: 'main' };
    const before = { j: { git_source, tasks: [task('t0', { ...inWorkspace, max_retries: 0 })] } };
    expect(await said(before, { j: { git_source, tasks: tasks(1) } })).toHaveLength(2);
  });
});

describe('one change in many tasks', () => {
  const retrying = (count) => ({ tasks: tasks(count, () => ({ max_retries: 2 })) });

  test('is one line, in one job or in many', async () => {
    expect(await said({ j: { tasks: tasks(30) } }, { j: retrying(30) })).toEqual([
      'j now has max_retries in 30 tasks (t0, t1 and 28 more): 2',
    ]);
    const before = { j: { tasks: tasks(2) }, k: { tasks: tasks(3) } };
    expect(await said(before, { j: retrying(2), k: retrying(3) })).toEqual([
      'each of the jobs j and k now has max_retries in one or more tasks (5 in all): 2',
    ]);
    expect(await said(before, { j: retrying(2), k: retrying(3) }, '--all')).toEqual([
      'j now has max_retries in the tasks t0 and t1: 2',
      'k now has max_retries in the tasks t0, t1 and t2: 2',
    ]);
  });

  test('leaves a task that changes in another way its own line', async () => {
    const after = { j: { tasks: tasks(5, (index) => ({ max_retries: index === 3 ? 9 : 2 })) } };
    expect(await said({ j: { tasks: tasks(5) } }, after)).toEqual([
      'j now has max_retries in 4 tasks (t0, t1 and 2 more): 2',
      'j now has max_retries in the task t3: 9',
    ]);
  });

  test('is one line too if many differ, and says so', async () => {
    const after = { j: { tasks: tasks(12, (index) => ({ max_retries: index + 1 })) } };
    expect(await said({ j: { tasks: tasks(12) } }, after)).toEqual([
      expect.stringMatching(/^j changes in 12 tasks, not all alike/),
    ]);
  });
});

test('a list says who is added and who is dropped', async () => {
  const job = (to, level) => ({
    j: { tasks: tasks(1), email_notifications: { on_start: to }, permissions: [{ level, group_name: 'ops' }] },
  });
  expect(
    await said(
      job(['a@example.com', 'b@example.com'], 'CAN_VIEW'),
      job(['b@example.com', 'c@example.com'], 'CAN_MANAGE'),
    ),
  ).toEqual([
    "j gains 'c@example.com' and loses 'a@example.com' in email_notifications.on_start",
    "j gains group_name 'ops' (level 'CAN_MANAGE') and loses group_name 'ops' (level 'CAN_VIEW') in permissions",
  ]);
  expect(await said(job(['a@example.com'], 'CAN_VIEW'), job(undefined, 'CAN_VIEW'))).toEqual([
    "j loses 'a@example.com' in email_notifications.on_start",
  ]);
});
