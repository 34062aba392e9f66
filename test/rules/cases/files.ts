import { chain, dependency, ENV, GIT, job, jobs, NOTEBOOK, nb, root, runs, task, tasks, value } from './builders';

const local = (path, files, more = {}) => ({
  'databricks.yml': job({ tasks: [{ task_key: 'a', notebook_task: { notebook_path: path } }] }, more),
  ...files,
});
const script = (text) => ({
  'databricks.yml': task({ environment_key: 'e', spark_python_task: { python_file: 's.py' } }, { environments: [ENV] }),
  's.py': text,
});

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
      local('n.ipynb', { 'n.ipynb': '{}' }),
      'notebook_path: n.py',
    ],
    ['error', 'is a notebook', script(NOTEBOOK), script('print(1)\n'), 'python_file: s.py'],
  ],
  'path-outside-bundle': [
    [
      'error',
      'outside',
      ...[undefined, { paths: ['..'] }].map((sync) => local('../outside.py', { '../outside.py': NOTEBOOK }, { sync })),
      'notebook_path: ../outside.py',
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
        task({ notebook_task: { notebook_path: path, source: 'WORKSPACE' } }, { git_source: GIT }),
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
  ],
};
