import { FileArrivalTrigger, Job, PeriodicTrigger, RunValue } from 'lakeflow-cdk';
import { jobIn, notebook, rulesOf, taskIn } from '../../support';
import { DAILY, story, valuesFor } from '../../support/stories';

describe('companion jobs', () => {
  test('the event trigger stays, and each other gets a job that inherits, queues and alerts', () => {
    const inherited = {
      tags: { a: 'b' },
      runAs: { userName: 'u' },
      permissions: [{ level: 'CAN_VIEW', groupName: 'g' }],
    };
    const { bundle, job } = story({ ...inherited, name: 'Orders' });
    new PeriodicTrigger(job, 'often', { interval: 2, unit: 'HOURS', paused: true });
    const { orders, orders_backup: backup, orders_often: often, ...others } = bundle.resolve('prod').resources.jobs;
    expect([orders.trigger.table_update.table_names, orders.schedule, others]).toEqual([['a.b.c'], undefined, {}]);
    expect(backup).toEqual({
      name: 'Orders (backup)',
      email_notifications: { on_failure: ['a@example.com'] },
      description: expect.any(String),
      schedule: { quartz_cron_expression: DAILY.cron, timezone_id: 'UTC', pause_status: 'UNPAUSED' },
      tags: orders.tags,
      run_as: orders.run_as,
      permissions: orders.permissions,
      max_concurrent_runs: 1,
      queue: { enabled: true },
      tasks: [
        {
          task_key: 'run',
          run_job_task: {
            job_id: '${resources.jobs.orders.id}',
            job_parameters: { orders_trigger_type: '{{job.trigger.type}}' },
          },
        },
      ],
    });
    expect([often.trigger.pause_status, Object.keys(bundle.resolve('dev').resources.jobs), bundle.validate()]).toEqual([
      'PAUSED',
      ['orders'],
      [],
    ]);
  });

  test('development mode pauses them', () => {
    expect(jobIn(story({ triggerForm: 'single' }).bundle, 'dev', 'orders_backup').schedule.pause_status).toBe('PAUSED');
  });

  test.each(['dev', 'prod'])(
    "RunValue.triggerType is the real cause in %s, in a task and in a job parameter's default",
    (target) => {
      const { bundle, job } = story({ parameters: [{ name: 'why', default: `by ${RunValue.triggerType}` }] });
      notebook(job, 'show', {
        description: 'x',
        baseParameters: { text: `${RunValue.triggerType}, ${job.parameter('why')}` },
      });
      const { text } = taskIn(bundle, target, 'show').notebook_task.base_parameters;
      for (const cause of ['periodic', 'table', 'one_time']) {
        expect(text.replace(/\{\{(.*?)\}\}/g, (_, name) => valuesFor(bundle, target, cause)[name])).toBe(
          `${cause}, by ${cause}`,
        );
      }
    },
  );

  test('a key that is taken is an error, and so is a value of a trigger that moved', () => {
    const { bundle, job } = story();
    notebook(new Job(bundle, 'orders_backup'), 'a');
    new FileArrivalTrigger(job, 'files', { url: '/Volumes/a/b/c/' });
    notebook(job, 'show', { baseParameters: { at: RunValue.fileArrivalLocation } });
    expect(rulesOf(bundle.validate()).sort()).toEqual(['duplicate-key', 'run-value-trigger']);
    expect(bundle.validate().find(({ rule }) => rule === 'run-value-trigger').hint).toContain('declare it first');
  });

  test("a team's rule can tell them apart", () => {
    const { bundle } = story();
    const seen = {};
    const check = ({ key, companionOf }) => Object.assign(seen, { [key]: companionOf });
    bundle.addRules({ id: 'look', severity: 'warning', check });
    bundle.validate();
    expect(seen).toStrictEqual({ orders: undefined, orders_backup: 'orders' });
  });

  test('the error for two triggers names the option', () => {
    expect(story({ companionJobs: false }).bundle.validate()).toMatchObject([
      { rule: 'triggers-need-preview', targets: ['prod'], hint: expect.stringContaining('companionJobs: true') },
    ]);
  });
});
