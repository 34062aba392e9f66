import { join } from 'node:path';
import {
  Asset,
  Compute,
  Job,
  NotebookTask,
  Pipeline,
  PythonWheel,
  PythonWheelTask,
  Ref,
  Schedule,
  Testing,
} from 'lakeflow-cdk';
import { folder, NOTEBOOK, notebook } from '../../support';

test('it has a development and a production target, which take props', () => {
  const bundle = Testing.bundle({ dev: { previews: ['multiple-triggers'] }, prod: { presets: { namePrefix: 'p ' } } });
  notebook(new Job(bundle, 'j'), 'a');
  expect(bundle.validate()).toEqual([]);
  expect(bundle.resolve('dev').target).toEqual({ name: 'dev', mode: 'development', previews: ['multiple-triggers'] });
  expect(bundle.resolve('prod')).toMatchObject({
    target: { mode: 'production' },
    resources: { jobs: { j: { name: 'p j' } } },
  });
});

test("it neither misses nor reads its user's files", () => {
  const bundle = Testing.bundle({
    sync: { include: ['data/*'] },
    outdir: folder({ 'plain.py': '', '.gitignore': '*', '.git/HEAD': '' }),
  });
  const job = new Job(bundle, 'j', { runsOn: Compute.serverless('s', { environmentVersion: '4' }) });
  for (const name of ['plain', 'missing']) new NotebookTask(job, name, { notebookPath: `./${name}.py` });
  new NotebookTask(job, 'uploaded', { notebookPath: `${Ref.workspace.filePath}/missing` });
  new PythonWheelTask(job, 'w', { wheel: new PythonWheel(bundle, 'w', { path: 'python' }), entryPoint: 'main' });
  new Pipeline(bundle, 'p', {
    serverless: true,
    catalog: 'c',
    schema: Ref.bundle.target,
    rootPath: 'src',
    libraries: [{ glob: { include: 'src/**' } }],
  });
  expect(bundle.validate()).toEqual([]);
  expect(Object.keys(bundle.render())).toEqual(['databricks.yml']);
});

test("it still finds a construct's own mistakes, also in what the construct ships", () => {
  const bundle = Testing.bundle();
  const job = new Job(bundle, 'j');
  const file = join(folder({ 'n.py': `${NOTEBOOK}dbutils.widgets.get("day")\n` }), 'n.py');
  new NotebookTask(job, 'a', { notebookPath: Asset.fromPath(file) });
  new Schedule(job, 's', { cron: '0 6 * * *', timezone: 'UTC' });
  expect(bundle.validate().map(({ message }) => message)).toEqual([
    expect.stringContaining("'day'"),
    expect.stringContaining('five fields'),
  ]);
});

test('it cannot be written', () => {
  expect(() => Testing.bundle({ outdir: folder() }).synth()).toThrow('use render()');
});
