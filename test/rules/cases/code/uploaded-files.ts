import { ENV, job, NOTEBOOK } from '../builders';
import { cells, notebook, pipelineWith, runsNotebook, sqlFile, withFiles } from '../code-builders';
import { AT_APP, AT_NOTEBOOK, app, atPath, dbt } from './builders';

const VARIABLE = { variables: { catalog: { default: 'shop' } } };

export const CASES = {
  'reference-in-uploaded-file': [
    [
      'warning',
      '${var.catalog} in it',
      ...['${var.catalog}', '${HOME}'].map((text) => app(`env:\n  - name: A\n    value: ${text}\n`, VARIABLE)),
      AT_APP,
    ],
    [
      'warning',
      'as a parameter',
      ...['use("${var.catalog}")', '# ${var.catalog}\n"""${var.catalog}"""'].map((code) =>
        notebook(code, undefined, { more: VARIABLE }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      '${bundle.target}',
      ...['', '-- '].map((start) => sqlFile(`${start}SELECT * FROM \${bundle.target}.a`)),
      'path: q.sql',
    ],
    [
      'warning',
      '`configuration`',
      ...['', '-- '].map((start) => pipelineWith('p.sql', `${start}USE \${var.catalog}\n`, {}, VARIABLE)),
      '- file:',
    ],
    [
      'warning',
      'r.txt',
      ...['${workspace.file_path}/a.whl', 'pandas'].map((line) =>
        withFiles(job({ environments: [{ ...ENV, spec: { ...ENV.spec, dependencies: ['-r r.txt'] } }] }), {
          'r.txt': `${line}\n`,
        }),
      ),
      '- -r r.txt',
    ],
    [
      'warning',
      '${workspace.host}',
      ...['${workspace.host}', '${PORT:-8000}'].map((text) => app(`command: [serve, "${text}"]\n`)),
      AT_APP,
    ],
  ],
  'file-not-uploaded': [
    [
      'warning',
      ".gitignore has '*.py'",
      ...['*.py\n', '*.py\n!n.py\n'].map((text) => notebook('pass', undefined, { files: { '.gitignore': text } })),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      '`sync.include`',
      ...[{}, { sync: { include: ['n.py'] } }].map((more) =>
        notebook('pass', undefined, { files: { '.gitignore': '/n.py\r\n' }, more }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "`sync.exclude` has 'n.*'",
      ...['n.*', 'm.*'].map((one) =>
        notebook('pass', undefined, { files: { 'm.py': '' }, more: { sync: { exclude: [one] } } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'none of `sync.paths`',
      ...['src', '.'].map((path) =>
        notebook('pass', undefined, { files: { 'src/a': '' }, more: { sync: { paths: [path] } } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'lib/a.py'",
      ...['lib/', 'a.py/'].map((text) =>
        notebook('%run ./lib/a', undefined, { files: { 'lib/a.py': NOTEBOOK, '.gitignore': text } }),
      ),
      AT_NOTEBOOK,
    ],
    ['warning', "'app' is not", ...['app/', 'main.py'].map((text) => ({ ...app('{}'), '.gitignore': text })), AT_APP],
    [
      'warning',
      'profiles.yml',
      ...['profiles.yml', 'target/'].map((text) => dbt({}, { '.gitignore': text })),
      'dbt_task:',
    ],
    [
      'warning',
      "'lib/a.py'",
      ...['lib/', 'build/'].map((text) =>
        notebook('from lib import a', undefined, { files: { 'lib/a.py': '', '.gitignore': text } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'src/data/a.py'",
      ...['data', 'data/*.csv'].map((one) =>
        withFiles(job({ tasks: [runsNotebook('a', 'jobs/n.py')] }, { sync: { exclude: [one] } }), {
          'jobs/n.py': cells('sys.path.append(root)\nfrom src.data import a'),
          'src/data/a.py': '',
          'data/b.csv': '',
        }),
      ),
      'notebook_path: jobs/n.py',
    ],
    [
      'warning',
      "'a.whl'",
      ...['*.whl', 'dist/'].map((text) =>
        notebook('%pip install ./a.whl', undefined, { files: { 'a.whl': '', '.gitignore': text } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'lib/a.py'",
      ...['lib/', 'build/'].map((text) =>
        notebook('def later():\n    import lib.a', undefined, { files: { 'lib/a.py': '', '.gitignore': text } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'path-beside-uploads': [
    [
      'warning',
      'write ${workspace.file_path}/n,',
      atPath('${workspace.root_path}/n'),
      atPath('${workspace.file_path}/n'),
      'notebook_path: ...',
    ],
    [
      'warning',
      'its folder `files`',
      ...['root_path', 'file_path'].map((field) => dbt({ project_directory: `\${workspace.${field}}/dbt` })),
      'project_directory: ...',
    ],
  ],
};
