import { Construct } from 'constructs';
import {
  Compute,
  ConditionTask,
  Defaults,
  Duration,
  ForEachTask,
  Group,
  Job,
  PipelineTask,
  perTarget,
} from 'lakeflow-cdk';
import { jobIn, notebook, sales, taskIn } from '../../support';

test('the nearest scope wins, own values win over all, maps merge, lists replace and null clears', () => {
  const { bundle } = sales();
  const group = new Group(bundle, 'team');
  const emailNotifications = { onFailure: ['all@example.com'], onStart: ['all@example.com'] };
  Defaults.of(bundle).add({
    job: {
      tags: { a: 'far', b: 'far', c: 'far', d: 'far' },
      timeout: Duration.hours(1),
      emailNotifications,
      runAs: { userName: 'u' },
    },
  });
  notebook(new Job(new Construct(group, 'x'), 'j', { tags: { c: 'own', d: null }, timeout: null }), 'a');
  Defaults.of(group).add({
    job: {
      tags: { b: 'near', c: 'near' },
      emailNotifications: { onFailure: ['team@example.com'] },
      runAs: { servicePrincipalName: 's' },
    },
  });
  const { tags, timeout_seconds, email_notifications, run_as } = jobIn(bundle, 'prod', 'x_j');
  expect({ tags, timeout_seconds, email_notifications, run_as }).toEqual({
    tags: { a: 'far', b: 'near', c: 'own' },
    email_notifications: { on_failure: ['team@example.com'], on_start: ['all@example.com'] },
    run_as: { service_principal_name: 's' },
  });
  expect(jobIn(bundle, 'prod')).toMatchObject({ tags: { b: 'far' }, timeout_seconds: 3600 });
});

test('a value that is unset in a target falls back to the default there', () => {
  const { bundle, job } = sales();
  Defaults.of(bundle).add({ task: { maxRetries: 1, runsOn: Compute.existingCluster('far') } });
  notebook(job, 'b', {
    maxRetries: perTarget({ dev: undefined, prod: 5 }),
    runsOn: perTarget({ dev: undefined, prod: null }),
  });
  expect(
    ['dev', 'prod']
      .map((name) => taskIn(bundle, name, 'b'))
      .map((task) => [task.max_retries, task.existing_cluster_id]),
  ).toEqual([
    [1, 'far'],
    [5, undefined],
  ]);
});

test("a job's own compute is nearer than a task default outside it", () => {
  const { bundle, job } = sales({ runsOn: Compute.existingCluster('job') });
  Defaults.of(bundle).add({ task: { runsOn: Compute.existingCluster('bundle') } });
  const inner = new Group(job, 'heavy');
  Defaults.of(inner).add({ task: { runsOn: Compute.existingCluster('group') } });
  notebook(inner, 'b');
  expect(['load', 'b'].map((key) => taskIn(bundle, 'prod', key).existing_cluster_id)).toEqual(['job', 'group']);
});

test('task defaults skip tasks that cannot take them', () => {
  const { bundle, job } = sales();
  Defaults.of(job).add({
    task: {
      maxRetries: 2,
      runsOn: Compute.existingCluster('c'),
      libraries: [{ pypi: { package: 'p' } }],
      emailNotifications: { onFailure: ['a@example.com'] },
    },
  });
  notebook(new ForEachTask(job, 'loop', { inputs: [1] }), 'in');
  new ConditionTask(job, 'if', { left: 'a', op: 'EQUAL_TO', right: 'a' });
  new PipelineTask(job, 'flow', { pipelineId: 'p' });
  const fields = (task) =>
    ['max_retries', 'existing_cluster_id', 'libraries', 'email_notifications'].filter((field) => field in task).length;
  const [loop, condition, flow] = ['loop', 'if', 'flow'].map((key) => taskIn(bundle, 'prod', key));
  expect([loop, loop.for_each_task.task, condition, flow].map(fields)).toEqual([1, 4, 0, 2]);
  expect(bundle.validate()).toEqual([]);
});

test('a mistake in a default is one finding at the line of the default', () => {
  const { bundle } = sales();
  notebook(new Job(bundle, 'other'), 'a');
  Defaults.of(bundle).add({ job: { maxConcurrentRuns: 2000 }, task: { jobClusterKey: 'c' } });
  const found = bundle.validate();
  expect(found).toMatchObject([
    { rule: 'unknown-prop', hint: expect.stringContaining('runsOn') },
    { rule: 'out-of-range', count: 2 },
  ]);
  expect(found[1].location).toEqual(found[0].location);
  expect(() => Defaults.of(bundle).add({ tags: {} })).toThrow('write add({ job: { tags: ... } })');
});
