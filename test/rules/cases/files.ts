import {
  chain,
  dependency,
  ENV,
  GIT,
  job,
  jobs,
  NOTEBOOK,
  nb,
  pipeline,
  resource,
  root,
  runs,
  task,
  tasks,
  value,
} from './builders';
import { withFiles } from './code-builders';
import { APP_ITSELF, app, appWithJob } from './resources';

const local = (path, files, more = {}) => ({
  'databricks.yml': job({ tasks: [{ task_key: 'a', notebook_task: { notebook_path: path } }] }, more),
  ...files,
});
const script = (text) => ({
  'databricks.yml': task({ environment_key: 'e', spark_python_task: { python_file: 's.py' } }, { environments: [ENV] }),
  's.py': text,
});

const JUPYTER = '{"cells": [], "metadata": {}, "nbformat": 4}';
const board = (file_path) =>
  withFiles(resource('dashboards', { display_name: 'd', warehouse_id: 'w', file_path }), { 'd.json': '{}' });
const artifact = (fields) => withFiles(root({ artifacts: { lib: fields } }), { 'dist/a.whl': '' });
const besideJob = (text) => job({ description: text }, { resources: { jobs: { other: { tasks: [nb('a')] } } } });
const wheelIn = (folder) =>
  withFiles(
    root({
      include: [`${folder}j.yml`],
      resources: { volumes: { v: { name: 'v', catalog_name: 'c', schema_name: 's' } } },
    }),
    {
      [`${folder}j.yml`]: { resources: dependency('${resources.volumes.v.volume_path}/a.whl').resources },
    },
  );

export const FILE_CASES = {
  'missing-file': [
    [
      'error',
      "did you mean 'load.py'",
      local('./load', { 'load.py': NOTEBOOK }),
      local('./load.py', { 'load.py': NOTEBOOK }),
      'notebook_path: ./load',
    ],
    [
      'error',
      './r/n.py',
      ...['n.py', '../n.py'].map((path) => ({
        'databricks.yml': root({ include: ['r/*.yml'] }),
        'r/j.yml': { resources: local(path, {})['databricks.yml'].resources },
        'n.py': NOTEBOOK,
      })),
      'r/j.yml > notebook_path: n.py',
    ],
    [
      'error',
      'cannot list',
      ...['gone', 'dist'].map((path) => withFiles(root({ sync: { paths: [path] } }), { 'dist/a': '' })),
      '- gone',
    ],
    [
      'warning',
      'cannot list',
      ...['dist', '.'].map((path) => root({ sync: { paths: [path] }, artifacts: { lib: { build: 'make' } } })),
      '- dist',
    ],
    [
      'error',
      'no command that builds',
      ...['jar', 'whl'].map((type) => artifact({ files: [{ source: `dist/*.${type}` }] })),
      '- source: dist/*.jar',
    ],
    [
      'error',
      'cannot read the pattern',
      ...['dist/[a.whl', 'dist/[a].whl'].map((source) => artifact({ files: [{ source }] })),
      '- source: dist/[a.whl',
    ],
    [
      'error',
      "artifact's folder",
      ...['lib', 'dist'].map((path) => artifact({ type: 'whl', build: 'uv build', path })),
      'path: lib',
    ],
  ],
  'wrong-file-kind': [
    [
      'error',
      'first line',
      local('n.py', { 'n.py': 'print(1)\n' }),
      local('n.py', { 'n.py': NOTEBOOK.replace('\n', '\r\n') }),
      'notebook_path: n.py',
    ],
    [
      'error',
      'byte-order mark',
      local('n.py', { 'n.py': `\ufeff${NOTEBOOK}` }),
      local('n.ipynb', { 'n.ipynb': JUPYTER }),
      'notebook_path: n.py',
    ],
    ['error', 'is a notebook', script(NOTEBOOK), script('print(1)\n'), 'python_file: s.py'],
    [
      'error',
      'nbformat',
      local('n.ipynb', { 'n.ipynb': '{}' }),
      local('n.ipynb', { 'n.ipynb': JUPYTER }),
      'notebook_path: n.ipynb',
    ],
    [
      'error',
      "'./steps/__init__.py'",
      ...['*.py', 'a*.py'].map((name) =>
        withFiles(pipeline({ libraries: [{ notebook: { path: `steps/${name}` } }] }), {
          'steps/a.py': NOTEBOOK,
          'steps/__init__.py': '',
        }),
      ),
      'path: steps/*.py',
    ],
    [
      'error',
      '--editable ${workspace.file_path}/lib',
      ...['-e ./lib', '--editable ${workspace.file_path}/lib'].map((text) =>
        withFiles(dependency(text), { 'lib/a.py': '' }),
      ),
      '- -e ./lib',
    ],
  ],
  'path-outside-bundle': [
    ...[undefined, { paths: ['/'] }].map((inside) => [
      'error',
      'outside',
      ...[inside, { paths: ['..'] }].map((sync) => local('../outside.py', { '../outside.py': NOTEBOOK }, { sync })),
      'notebook_path: ../outside.py',
    ]),
    ['error', 'outside', app({ source_code_path: '..' }), app({ source_code_path: '.' }), 'source_code_path: ..'],
    [
      'error',
      'outside',
      ...['../x/**', 'x/**'].map((include) =>
        withFiles(pipeline({ libraries: [{ glob: { include } }] }), { 'x/a.sql': '' }),
      ),
      'include: ../x/**',
    ],
  ],
  'dependency-read-as-path': [
    ['warning', 'local file', dependency('numpy>=1, <3'), dependency('numpy>=1,<3'), '- numpy>=1, <3'],
    [
      'warning',
      'local file',
      dependency('pandas>=1, <3'),
      dependency(
        'pandas[excel]>=1,<3',
        '--index-url https://example.com',
        './dist/*.whl',
        'x @ https://example.com/x.whl',
      ),
      '- pandas>=1, <3',
    ],
  ],
  'invalid-path': [
    [
      'error',
      'starts no escape',
      local('/Workspace/50% off/n'),
      local('/Workspace/half%20off/n?%'),
      'notebook_path: /Workspace/50% off/n',
    ],
    [
      'error',
      'name @ url',
      dependency('x@git+https://example.com/x'),
      dependency('x @ git+https://example.com/x'),
      '- x@git+https://example.com/x',
    ],
    [
      'error',
      'on the disk',
      ...['', '/Workspace/'].map((start) =>
        local(`${start}\${resources.jobs.other.name}`, {}, { resources: { jobs: { other: { tasks: [nb('a')] } } } }),
      ),
      'notebook_path: ${resources.jobs.other.name}',
    ],
    ['error', 'on the disk', wheelIn('jobs/'), wheelIn(''), 'jobs/j.yml > - ${resources.volumes.v.volume_path}/a.whl'],
    [
      'error',
      "read from the bundle's folder",
      board('${workspace.file_path}/d.json'),
      board('d.json'),
      'file_path: ${workspace.file_path}/d.json',
    ],
  ],
  'pip-path-not-translated': [
    [
      'warning',
      'does not translate',
      dependency('--editable ./lib'),
      dependency('--editable ${workspace.file_path}/lib', '-r "/Workspace/a b.txt"'),
      '- --editable ./lib',
    ],
  ],
  'git-source-path': [
    [
      'error',
      'must not begin',
      job({ git_source: GIT }),
      task({ notebook_task: { notebook_path: 'in/repo' } }, { git_source: GIT }),
      'notebook_path: /Workspace/a',
    ],
    [
      'error',
      'not translated',
      ...['./n.py', '${workspace.file_path}/n'].map((path) =>
        withFiles(task({ notebook_task: { notebook_path: path, source: 'WORKSPACE' } }, { git_source: GIT }), {
          'n.py': NOTEBOOK,
        }),
      ),
      'notebook_path: ./n.py',
    ],
  ],
  'unknown-reference': [
    [
      'error',
      "did you mean 'orders'",
      ...['order', 'orders'].map((key) => jobs({ a: runs(key), orders: { tasks: [nb('a')] } })),
      'job_id: ${resources.jobs.order.id}',
    ],
    [
      'error',
      "did you mean 'target'",
      value('${bundle.taget}'),
      value('${bundle.target} ${bundle.git.commit} ${workspace.host}'),
      'p: ${bundle.taget}',
    ],
    [
      'error',
      'write ${var.x}',
      ...['${x}', '${var.x}'].map((text) => value(text, {}, { variables: { x: {} } })),
      'p: ${x}',
    ],
    [
      'error',
      'only Terraform has',
      besideJob('${resources.jobs.other.url}'),
      besideJob('${resources.jobs.other.task[0].task_key}'),
      'description: ${resources.jobs.other.url}',
    ],
    [
      'warning',
      'knows',
      besideJob('${resources.jobs.other.invented}'),
      besideJob('${resources.jobs.other.name}'),
      'description: ${resources.jobs.other.invented}',
    ],
    [
      'warning',
      '--schema',
      value('${workspace.invented}'),
      value('${workspace.root_path}'),
      'p: ${workspace.invented}',
    ],
  ],
  'wrong-id': [
    [
      'error',
      '${resources.jobs.b.id}',
      ...['name', 'id'].map((field) =>
        jobs({ a: runs('b', { job_id: `\${resources.jobs.b.${field}}` }), b: { tasks: [nb('a')] } }),
      ),
      'job_id: ${resources.jobs.b.name}',
    ],
    [
      'error',
      '${resources.pipelines.flow.id}',
      ...['flow', '${resources.pipelines.flow.id}'].map((pipeline_id) =>
        job({ tasks: [{ task_key: 'a', pipeline_task: { pipeline_id } }] }, { resources: { pipelines: { flow: {} } } }),
      ),
      'pipeline_id: flow',
    ],
    [
      'error',
      'lookup',
      ...['My Cluster', '0101-000000-abcdefgh'].map((id) => tasks(nb('a', { existing_cluster_id: id }))),
      'existing_cluster_id: My Cluster',
    ],
  ],
  'shell-variable': [
    ['error', '$USER', value('${USER}'), value('$USER'), 'p: ${USER}'],
    ['error', '$HOME', value('${HOME}/x'), value('$HOME ${HOME:-}'), 'p: ${HOME}/x'],
  ],
  'malformed-reference': [
    [
      'error',
      "'key_01_load'",
      ...['01_load', 'load_01'].map((key) =>
        jobs({ a: runs(key), [key]: { tasks: [nb('a')] }, '02_unused': { tasks: [nb('a')] } }),
      ),
      'job_id: ${resources.jobs.01_load.id}',
    ],
    ['error', 'close it', value('${bundle.name/x'), value('${bundle.name}/x'), 'p: ${bundle.name/x'],
    [
      'error',
      'turns this name into',
      ...['01_raw', 'raw'].map((key) =>
        resource(
          'volumes',
          { name: 'v', catalog_name: 'c', schema_name: 's' },
          { resources: { schemas: { [key]: { name: 's', catalog_name: 'c' } } } },
        ),
      ),
      'schema_name: s',
    ],
  ],
  'reference-cycle': [
    [
      'error',
      'jobs.a -> jobs.b -> jobs.a',
      jobs({ a: runs('b'), b: runs('a') }),
      chain(1),
      'job_id: ${resources.jobs.b.id}',
    ],
    [
      'error',
      'var.a -> var.b -> var.a',
      ...['${var.a}', 'x'].map((text) => job({}, { variables: { a: { default: '${var.b}' }, b: { default: text } } })),
      'default: ${var.a}',
    ],
    [
      'error',
      'apps.r',
      appWithJob(APP_ITSELF, { description: '${resources.apps.r.url}' }),
      appWithJob(APP_ITSELF),
      'description: ${resources.apps.r.url}',
    ],
  ],
};
