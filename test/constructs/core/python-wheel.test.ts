import { join } from 'node:path';
import {
  Bundle,
  Compute,
  Defaults,
  Job,
  Pipeline,
  PythonWheel,
  PythonWheelTask,
  perTarget,
  Variable,
} from 'lakeflow-cdk';
import { folder, jobIn, notebook, rulesOf, sales, taskIn, written } from '../../support';

const PROJECT = {
  'python/pyproject.toml': '[project]\nname = "shop-etl"\nversion = "1.0"\n[project.scripts]\nload = "shop:main"\n',
  'python/shop/__init__.py': 'def main():\n    pass\n',
};
const WHL = './python/dist/*.whl';
const SERVERLESS = Compute.serverless('s', { environmentVersion: '4' });
const CLUSTER = Compute.jobCluster('c', { sparkVersion: '17.3.x-scala2.13', nodeTypeId: 'i3.xlarge', numWorkers: 1 });

function withWheel(jobProps = {}, wheelProps = {}, files = PROJECT) {
  const made = sales(jobProps, { outdir: folder(files) });
  const wheel = new PythonWheel(made.bundle, 'shop', { path: 'python', ...wheelProps });
  return {
    ...made,
    wheel,
    call: (id, props = {}) => new PythonWheelTask(made.job, id, { wheel, entryPoint: 'load', ...props }),
  };
}

test('a wheel gives the artifact, the name of the package, and the library where each compute wants it', () => {
  const { bundle, job, wheel, call } = withWheel({ runsOn: perTarget({ dev: SERVERLESS, prod: CLUSTER }) });
  Defaults.of(job).add({ task: { libraries: [{ pypi: { package: 'a' } }] } });
  call('one');
  call('two', { libraries: [wheel] });
  expect(bundle.validate()).toEqual([]);
  expect(written(bundle).artifacts).toEqual({ shop: { type: 'whl', path: './python', build: 'uv build --wheel' } });
  expect(taskIn(bundle, 'dev', 'one')).toEqual({
    task_key: 'one',
    environment_key: 's',
    python_wheel_task: { package_name: 'shop_etl', entry_point: 'load' },
  });
  expect(jobIn(bundle, 'dev').environments[0].spec.dependencies).toEqual(['a', WHL]);
  expect(['one', 'two'].map((key) => taskIn(bundle, 'prod', key).libraries)).toEqual([
    [{ pypi: { package: 'a' } }, { whl: WHL }],
    [{ whl: WHL }],
  ]);
});

test('it goes into an environment that a task names by its key, which the job must list', () => {
  const { bundle, job, wheel, call } = withWheel({
    environments: [{ environmentKey: 'e', spec: { environmentVersion: '4' } }],
  });
  notebook(job, 'n', { environmentKey: 'e', libraries: [wheel] });
  expect(jobIn(bundle, 'prod').environments[0].spec.dependencies).toEqual([WHL]);
  expect(bundle.validate()).toEqual([]);
  call('lost', { environmentKey: 'late' });
  job.addOverride('environments.1', { environment_key: 'late', spec: { environment_version: '4' } });
  expect(rulesOf(bundle.validate())).toContain('compute-key-conflict');
});

test('rules check the task against the project', () => {
  const { bundle, call } = withWheel({ runsOn: Compute.existingCluster('0101-000000-abcdefgh') });
  call('t', { entryPoint: 'laod' });
  expect(bundle.validate().map(({ hint }) => hint)).toEqual(
    expect.arrayContaining([expect.stringContaining("'load'"), expect.stringContaining('dynamicVersion')]),
  );
});

test('props replace what is read, and an absolute path is written from the root', () => {
  const root = folder(PROJECT);
  const bundle = new Bundle('b', { outdir: root });
  const wheel = new PythonWheel(bundle, 'w', {
    path: join(root, 'python'),
    build: 'make',
    packageName: 'p',
    dynamicVersion: true,
    key: 'k',
  });
  const job = new Job(bundle, 'j', { runsOn: SERVERLESS });
  new PythonWheelTask(job, 'a', { wheel, entryPoint: 'load' });
  new PythonWheelTask(job, 'b', { wheel, entryPoint: 'load', packageName: 'q' });
  new Pipeline(bundle, 'p', { environment: { dependencies: [`${wheel}`] } });
  const { artifacts, resources } = bundle.resolve('default');
  expect(artifacts).toEqual({ k: { type: 'whl', path: './python', build: 'make', dynamic_version: true } });
  expect(resources.jobs.j.tasks.map((task) => task.python_wheel_task.package_name)).toEqual(['p', 'q']);
  expect(resources.pipelines.p.environment.dependencies).toEqual([WHL]);
});

test('in a uv workspace, the build is told to write to the folder of the project', () => {
  const { bundle, call } = withWheel(
    { runsOn: SERVERLESS },
    {},
    { ...PROJECT, 'pyproject.toml': '[tool.uv.workspace]\n' },
  );
  call('t');
  expect([written(bundle).artifacts.shop.build, bundle.validate()]).toEqual(['uv build --wheel --out-dir dist', []]);
});

test('equal declarations of a project are one artifact', () => {
  const { bundle } = withWheel();
  new PythonWheel(bundle, 'again', { path: './python/' });
  expect(Object.keys(written(bundle).artifacts)).toEqual(['shop']);
});

test.each([
  ['built in another way', ({ job }) => new PythonWheel(job, 'w', { path: 'python', build: 'make' })],
  ['is also declared', ({ job }) => new PythonWheel(job, 'w', { path: '.', key: 'shop' })],
  [
    'says what the package is called',
    ({ job, call }) => call('t', { wheel: new PythonWheel(job, 'w', { path: '.' }) }),
  ],
  ['must be a PythonWheel', ({ call }) => call('t', { wheel: WHL })],
  ['in another bundle', ({ call }) => call('t', { wheel: withWheel().wheel })],
  ['does not take a PythonWheel', ({ job, wheel }) => notebook(job, 'n', { description: wheel })],
  ['which is a reference', ({ bundle, call }) => call('t', { libraries: new Variable(bundle, 'v', { default: [] }) })],
  [
    '`spec`, which is a reference',
    ({ bundle, call }) =>
      call('t', {
        runsOn: Compute.serverless('v', new Variable(bundle, 'v', { default: { environmentVersion: '4' } })),
      }),
  ],
  ['packageName', ({ call }) => call('t', { wheel: undefined })],
])('an error says: %s', (message, spoil) => {
  const made = withWheel({ runsOn: CLUSTER });
  spoil(made);
  const errors = made.bundle.validate().filter(({ severity }) => severity === 'error');
  expect(errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
});
