import fc from 'fast-check';
import { Bundle, Job, Pipeline, PipelineTask, reliabilityRules, Target } from 'lakeflow-cdk';
import { loadYaml } from '../../../src/project/load';
import { PACK_RULES } from '../../../src/rules/engine/added-rules';
import { folder } from '../../support';
import { buildTree, treePlans } from '../../support/random-tree';
import { DAILY, ENV, nb, runs, SPEC, uses } from '../cases/builders';

/** What is found in one target, in a form that does not show which others share it. */
const findingsIn = (diagnostics, target) =>
  diagnostics
    .filter(({ targets }) => targets.includes(target))
    .map(({ rule, severity, message, hint }) => `${severity} ${rule}: ${message}; ${hint}`)
    .sort();

const inAnyOrder = (items) => fc.shuffledSubarray(items, { minLength: items.length });

test.each([[['dev', 'prod']], [['prod', 'dev']]])(
  'a name for an id is found in the one target that has such a resource: %j',
  (names) => {
    const bundle = new Bundle('b');
    for (const name of names) new Target(bundle, name);
    new Pipeline(bundle, 'etl', { onlyIn: ['prod'], libraries: [{ notebook: { path: '/n' } }] });
    new PipelineTask(new Job(bundle, 'j'), 'run', { pipelineId: 'etl' });
    expect(bundle.validate()).toMatchObject([{ rule: 'wrong-id', targets: ['prod'] }]);
  },
);

test("in YAML with mistakes, a target's findings and model are the same alone as among others in any order", () => {
  // Each shared task is right or wrong according to what a target has around it.
  const tasks = fc.subarray(
    [
      { task_key: 'a', pipeline_task: { pipeline_id: 'etl' } },
      { task_key: 'b', existing_cluster_id: 'shared', notebook_task: { notebook_path: '/n' } },
      nb('c', { environment_key: 'e' }),
      nb('d', { job_cluster_key: 'main' }),
      uses('{{job.parameters.p}} {{job.trigger.file_arrival.location}}', 'e'),
      uses('${var.v}', 'f'),
      { ...runs('inner').tasks[0], task_key: 'g' },
      { task_key: 'h', notebook_task: { notebook_path: './missing.py' } },
    ],
    { minLength: 1 },
  );
  const some = (fields) =>
    fc.record(
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [key, value instanceof fc.Arbitrary ? value : fc.constant(value)]),
      ),
      { requiredKeys: [], noNullPrototype: true },
    );
  const overlay = some({
    mode: fc.constantFrom('development', 'production'),
    presets: { trigger_pause_status: 'PAUSED' },
    variables: { v: '' },
    resources: some({
      pipelines: { etl: { name: 'etl', libraries: [{ notebook: { path: '/n' } }] } },
      clusters: { shared: SPEC },
      jobs: some({
        inner: { tasks: [nb('a')] },
        j: some({
          environments: [ENV],
          job_clusters: [{ job_cluster_key: 'main', new_cluster: SPEC }],
          parameters: [{ name: 'p', default: '' }],
          schedule: DAILY,
        }),
      }),
    }),
  });
  const rules = new Set();
  fc.assert(
    fc.property(
      tasks,
      fc.record({ a: overlay, b: overlay, c: overlay }),
      inAnyOrder(['a', 'b', 'c']),
      (shared, overlays, order) => {
        const load = (names) => {
          const targets = Object.fromEntries(names.map((name) => [name, overlays[name]]));
          const document = {
            bundle: { name: 'b' },
            variables: { v: { default: 'x' } },
            resources: { jobs: { j: { tasks: shared } } },
            targets,
          };
          return loadYaml(folder({ 'databricks.yml': document }));
        };
        // What other targets have changes the wording of this one, on purpose.
        const plain = (diagnostics) =>
          diagnostics.map((one) => (one.rule === 'unknown-reference' ? { ...one, message: '', hint: '' } : one));
        const together = load(order);
        const found = plain(together.validate({ rules: PACK_RULES }));
        for (const name of order) {
          const alone = load([name]);
          expect(findingsIn(found, name)).toEqual(findingsIn(plain(alone.validate({ rules: PACK_RULES })), name));
          expect(together.model(name)).toEqual(alone.model(name));
        }
        for (const { rule } of found) rules.add(rule);
      },
    ),
    { seed: 20272, numRuns: 120 },
  );
  expect([...rules]).toEqual(
    expect.arrayContaining(['wrong-id', 'unknown-environment', 'unknown-reference', 'missing-file']),
  );
});

test("in an app, a target's findings and resources are the same alone as among others in any order", () => {
  const plans = treePlans.chain((plan) => inAnyOrder(plan.targets).map((targets) => ({ ...plan, targets })));
  const checked = (bundle) => {
    bundle.addRules(reliabilityRules);
    // A value that all targets share is judged as such, which one target alone cannot show.
    return bundle.validate().filter(({ rule }) => rule !== 'trigger-live-in-development');
  };
  fc.assert(
    fc.property(plans, (plan) => {
      const together = buildTree(plan);
      const found = checked(together);
      for (const { name } of plan.targets) {
        const alone = buildTree(plan, name);
        expect(findingsIn(found, name)).toEqual(findingsIn(checked(alone), name));
        expect(together.resolve(name).resources).toEqual(alone.resolve(name).resources);
      }
    }),
    { seed: 20273, numRuns: 100 },
  );
});
