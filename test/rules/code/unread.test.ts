import { effectsOfPipeline, effectsOfTask } from '../../../src/analysis/lineage/from-code';
import { disk } from '../../../src/base/files';
import { loadYaml } from '../../../src/project/load';
import { folder, NOTEBOOK } from '../../support';

const latin = (head = '') => Buffer.from(`${head}# café\n`, 'latin1');
const LARGE = '# a\n'.repeat(300_000);
const notebookAt = (path) => ({ notebook_task: { notebook_path: path } });
const ON_CLUSTER = { existing_cluster_id: '0101-010101-abcdefgh' };

/** The disk, on which a file named `locked` cannot be opened. Permissions would not stop a test that runs as root. */
const files = {
  ...disk,
  read(file, most) {
    if (file.includes('locked')) throw Object.assign(new Error('denied'), { code: 'EACCES' });
    return disk.read(file, most);
  },
};

function load(resources, texts) {
  const loaded = loadYaml(folder({ 'databricks.yml': { bundle: { name: 'b' }, resources }, ...texts }), { files });
  const findings = loaded.validate().map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
  return { where: { source: loaded.source, bundle: loaded.models()[0] }, findings };
}

function ofTask(task, texts) {
  const { where, findings } = load({ jobs: { j: { name: 'j', tasks: [{ task_key: 't', ...task }] } } }, texts);
  const job = where.bundle.resources.jobs.j;
  return { reason: effectsOfTask(where, job, job.tasks[0], { parameters: new Map() }).doubt?.reason, findings };
}

const warned = (reason) => ({ reason, findings: [`warning code-not-read: ${reason}, so its code is not checked`] });
const running = (code) => ({ 'n.py': `${NOTEBOOK}${code}\n` });

test.each([
  ['a notebook', notebookAt('./a.py'), { 'a.py': latin(NOTEBOOK) }],
  ['an uploaded notebook', notebookAt('${workspace.file_path}/a'), { 'a.py': latin(NOTEBOOK) }],
  ['a script', { spark_python_task: { python_file: './a.py' }, ...ON_CLUSTER }, { 'a.py': latin() }],
  ['%run', notebookAt('./n.py'), { ...running('# MAGIC %run ./a'), 'a.py': latin(NOTEBOOK) }],
  ['a call', notebookAt('./n.py'), { ...running('dbutils.notebook.run("./a", 0)'), 'a.py': latin(NOTEBOOK) }],
  ['an import at two removes', notebookAt('./n.py'), { ...running('import b'), 'b.py': 'import a', 'a.py': latin() }],
  [
    'an entry point',
    {
      python_wheel_task: { package_name: 'shop', entry_point: 'go' },
      libraries: [{ whl: 'dist/*.whl' }],
      ...ON_CLUSTER,
    },
    {
      'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\ngo = "a:main"',
      'dist/shop-1-py3-none-any.whl': '',
      'a.py': latin(),
    },
  ],
])('%s that is not UTF-8 is said to be so, by lineage and by validate', (_, task, texts) => {
  expect(ofTask(task, texts)).toEqual(warned("'a.py' is not UTF-8"));
});

test('so is what is too large, in code or in all', () => {
  const jupyter = (source, outputs = []) =>
    JSON.stringify({ nbformat: 4, metadata: {}, cells: [{ cell_type: 'code', source, outputs }] });
  const sql = { sql_task: { warehouse_id: '0123456789abcdef', file: { path: './q.sql' } } };
  expect(ofTask(sql, { 'q.sql': LARGE })).toEqual(warned("'q.sql' is larger than 1 MiB"));
  expect(ofTask(notebookAt('./a.ipynb'), { 'a.ipynb': jupyter(LARGE) })).toEqual(
    warned("'a.ipynb' has more than 1 MiB of code"),
  );
  expect(ofTask(notebookAt('./a.ipynb'), { 'a.ipynb': jupyter('1', [LARGE.repeat(8)]) })).toEqual(
    warned("'a.ipynb' is larger than 10 MiB"),
  );
});

test('a module that cannot be opened is a warning, and a file that the CLI looks at has its one error', () => {
  const reason = "'locked.py' cannot be opened (EACCES)";
  expect(ofTask(notebookAt('./n.py'), { ...running('import locked'), 'locked.py': '' })).toEqual(warned(reason));
  expect(ofTask(notebookAt('./locked.py'), { 'locked.py': NOTEBOOK })).toEqual({
    reason,
    findings: [expect.stringMatching(/^error missing-file: the notebook '.*locked.py' cannot be opened$/)],
  });
});

test.each([
  ['./a.py', { 'a.py': 'pass' }, "'a.py' is not a notebook", 'wrong-file-kind'],
  ['./a.ipynb', { 'a.ipynb': '{' }, "'a.ipynb' is not a Jupyter notebook", 'wrong-file-kind'],
  ['./a.py', {}, "its notebook is not among the bundle's files", 'missing-file'],
])('%s as %j has its own reason, and no second finding', (path, texts, reason, rule) => {
  expect(ofTask(notebookAt(path), texts)).toEqual({ reason, findings: [expect.stringContaining(`error ${rule}:`)] });
});

test.each([[{ file: { path: './src/a.py' } }], [{ glob: { include: './src/**' } }]])(
  "a pipeline's source that is not UTF-8 is named: %j",
  (library) => {
    const p = { name: 'p', catalog: 'c', schema: 's', serverless: true, libraries: [library] };
    const { where, findings } = load({ pipelines: { p } }, { 'src/a.py': latin(), 'src/b.py': '' });
    expect(effectsOfPipeline(where, where.bundle.resources.pipelines.p).doubt.reason).toBe("'a.py' is not UTF-8");
    expect(findings).toEqual(warned("'src/a.py' is not UTF-8").findings);
  },
);
