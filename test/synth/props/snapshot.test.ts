import fc from 'fast-check';
import {
  Bundle,
  Compute,
  Defaults,
  Duration,
  FreshnessCheck,
  Job,
  NotebookTask,
  Pipeline,
  perTarget,
  RawResource,
  Schedule,
  TableUpdateTrigger,
  Target,
  Variable,
} from 'lakeflow-cdk';
import { folder, jobIn, notebook, sales, taskIn } from '../../support';

test('one object that a loop updates gives each job its own values', () => {
  const { bundle } = sales();
  const baseParameters = {};
  for (const table of ['a', 'b']) {
    baseParameters.table = table;
    notebook(new Job(bundle, table), 'load', { baseParameters });
  }
  expect(['a', 'b'].map((key) => jobIn(bundle, 'prod', key).tasks[0].notebook_task.base_parameters.table)).toEqual([
    'a',
    'b',
  ]);
});

test('a list of dependencies that is used again rewires nothing', () => {
  const { bundle, job, load } = sales();
  const dependsOn = [load];
  const first = notebook(job, 'first', { dependsOn });
  dependsOn[0] = first;
  notebook(job, 'second', { dependsOn });
  expect(['first', 'second'].map((key) => taskIn(bundle, 'prod', key).depends_on)).toEqual([
    [{ task_key: 'load' }],
    [{ task_key: 'first' }],
  ]);
});

test("an instance of the user's own class is taken as it is too", () => {
  class Alerts {
    onFailure = ['a@example.com'];
  }
  const emailNotifications = new Alerts();
  const { bundle } = sales({ emailNotifications });
  emailNotifications.onFailure.push('b@example.com');
  expect(jobIn(bundle, 'prod').email_notifications).toEqual({ on_failure: ['a@example.com'] });
});

test('a function that derives a value in place reaches no other target, and no later synthesis', () => {
  const onFailure = perTarget({}, { otherwise: ['a@example.com'] }).map((list) =>
    list.push('b@example.com') ? list : [],
  );
  const { bundle } = sales({ emailNotifications: { onFailure } });
  for (const target of ['dev', 'prod', 'dev'])
    expect(jobIn(bundle, target).email_notifications.on_failure).toHaveLength(2);
});

// The check of `sync.exclude` reads the bundle's whole folder, which is this repository by default.
const outdir = folder();

/** Builds an app in which `keep` sees every object that is given to the library. */
function build(keep, [a, b]) {
  const bundle = new Bundle('b', keep({ outdir, permissions: [{ groupName: a, level: 'CAN_VIEW' }] }));
  new Target(bundle, 'dev', keep({ presets: { tags: { [a]: b } }, previews: ['multiple-triggers'] }));
  new Target(bundle, 'prod');
  Defaults.of(bundle).add(keep({ job: { tags: { team: a } }, task: { libraries: [{ pypi: { package: b } }] } }));
  const size = new Variable(bundle, 'size', keep({ default: { minWorkers: 1, maxWorkers: 2 } }));
  const runsOn = Compute.jobCluster(
    'c',
    keep({ sparkVersion: '16.4', nodeTypeId: a, autoscale: size, sparkConf: { [b]: a } }),
  );
  const parameters = perTarget(
    keep({ dev: [{ name: 'p', default: a }] }),
    keep({ otherwise: [{ name: 'p', default: b }] }),
  );
  const job = new Job(bundle, 'job', keep({ runsOn, parameters, companionJobs: true, onlyIn: ['dev', 'prod'] }));
  const first = new NotebookTask(job, 'first', keep({ notebookPath: '/a', baseParameters: { a, b } }));
  const second = new NotebookTask(job, 'second', keep({ notebookPath: '/b', dependsOn: [first] }));
  new NotebookTask(job, 'third', { notebookPath: '/c' }).addDependency(keep({ taskKey: second.key }));
  new TableUpdateTrigger(job, 'rows', keep({ tableNames: [`c.s.${a}`] }));
  new Schedule(job, 'daily', keep({ cron: '0 0 6 * * ?', timezone: 'UTC', onlyIn: ['dev', 'prod'] }));
  new FreshnessCheck(
    job,
    'fresh',
    keep({
      tables: [`c.s.${b}`],
      timestampColumn: a,
      maxAge: Duration.hours(1),
      emailNotifications: { onFailure: [`${a}@example.com`] },
    }),
  );
  job.addOverride(keep(['email_notifications', 'on_failure']), keep([`${b}@example.com`]));
  bundle.addOverride('sync', keep({ exclude: [a] }));
  new Pipeline(bundle, 'pipeline', keep({ configuration: { a }, libraries: [{ notebook: { path: `/${b}` } }] }));
  new RawResource(bundle, 'schema', keep({ type: 'schemas', definition: { name: a, catalog_name: b } }));
  return bundle;
}

/** Each entry of the plain objects and lists in a value. */
function entriesIn(value) {
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  return isPlain ? Object.keys(value).flatMap((key) => [[value, key], ...entriesIn(value[key])]) : [];
}

test('changing props, defaults or overrides after they were given changes nothing', () => {
  const word = fc.stringMatching(/^x[a-z]{1,6}$/);
  const change = fc.record({ place: fc.nat(), how: fc.constantFrom('replace', 'delete', 'add') });
  fc.assert(
    fc.property(fc.tuple(word, word), fc.array(change, { minLength: 1, maxLength: 12 }), (words, changes) => {
      const given = [];
      const bundle = build((value) => given[given.push(value) - 1], words);
      const entries = given.flatMap(entriesIn);
      for (const { place, how } of changes) {
        const [holder, key] = entries[place % entries.length];
        if (how === 'delete') delete holder[key];
        else holder[how === 'replace' ? key : (holder.length ?? 'added')] = 'changed';
      }
      expect(bundle.render()).toEqual(build((value) => value, words).render());
    }),
    { seed: 20271, numRuns: 150 },
  );
});
