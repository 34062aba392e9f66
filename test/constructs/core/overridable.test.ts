import { Bundle, perTarget, RawResource, Ref, RunJobTask } from 'lakeflow-cdk';
import { folder, NOTEBOOK, rulesOf, sales, written } from '../../support';

describe('escape hatches', () => {
  test('overrides set and delete by path, for each target, and are validated', () => {
    const { bundle, job, load } = sales({ description: 'x', tags: { 'a.b': '1', c: '2' } });
    job.addDeletionOverride('description');
    job.addDeletionOverride('tags.a\\.b');
    job.addOverride(['tasks', 'load', 'max_retries'], perTarget({ dev: undefined, prod: 2 }));
    load.addOverride('newer_field.some_key', true);
    bundle.addOverride('targets.prod.workspace.host', 'https://p');
    const { resources, targets } = written(bundle);
    expect(resources.jobs.orders).toEqual({
      name: 'orders',
      tags: { c: '2' },
      tasks: [
        { task_key: 'load', notebook_task: { notebook_path: '/Workspace/load' }, newer_field: { some_key: true } },
      ],
    });
    expect(targets.prod).toEqual({
      workspace: { host: 'https://p' },
      resources: { jobs: { orders: { tasks: [{ task_key: 'load', max_retries: 2 }] } } },
    });
    expect(bundle.validate()).toMatchObject([
      {
        rule: 'unknown-field',
        severity: 'warning',
        path: 'sales/orders/load',
        location: { file: 'test/constructs/core/overridable.test.ts' },
      },
    ]);
  });

  test('a raw resource is written as given, and rules see it', () => {
    const bundle = new Bundle('b');
    new RawResource(bundle, 'r', {
      type: 'jobs',
      definition: { max_concurrent_runs: 2000, tasks: [{ task_key: 'a', notebook_task: { notebook_path: '/a' } }] },
    });
    expect(rulesOf(bundle.validate())).toEqual(['out-of-range']);
  });

  test('included files are read, so that references resolve and their mistakes are found', () => {
    const legacy = (timeout) => ({
      'r/n.py': NOTEBOOK,
      'r/j.yml': {
        resources: {
          jobs: {
            legacy: { timeout_seconds: timeout, tasks: [{ task_key: 'a', notebook_task: { notebook_path: 'n.py' } }] },
          },
        },
      },
    });
    const [right, wrong] = [1, -1].map((timeout) => {
      const { bundle, job } = sales({}, { include: ['r/*.yml'], outdir: folder(legacy(timeout)) });
      new RunJobTask(job, 'run', { jobId: Ref.to('resources.jobs.legacy.id') });
      return bundle;
    });
    expect(Object.keys(written(right).resources.jobs)).toEqual(['orders']);
    expect(wrong.validate()).toMatchObject([
      { rule: 'out-of-range', location: { file: expect.stringMatching(/r\/j\.yml$/), line: 4 } },
    ]);
  });
});
