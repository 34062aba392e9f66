import { after, ENV, job, nb, SPEC, task } from './builders';
import {
  BUILT,
  cells,
  notebook,
  onCluster,
  PYPROJECT,
  pipelineWith,
  runsNotebook,
  script,
  WHEEL,
  wheelTask,
  withFiles,
} from './code-builders';

const project = (text) => ({ files: { 'pyproject.toml': text } });
const library = (whl, more = {}) => wheelTask({ task: { libraries: [{ whl }] }, ...more });

const SHARED = { job_cluster_key: 'c', new_cluster: undefined };
const afterInstaller = (order) => {
  const folder = wheelTask({
    task: { ...SHARED, libraries: undefined, ...order },
    fields: { job_clusters: [{ job_cluster_key: 'c', new_cluster: SPEC }] },
  });
  folder['databricks.yml'].resources.jobs.j.tasks.push(nb('first', { ...SHARED, libraries: WHEEL }));
  return folder;
};

const serverless = (dependencies, version = '4') => ({
  environments: [{ ...ENV, spec: { environment_version: version, dependencies } }],
});
const ON_SERVERLESS = { libraries: undefined, new_cluster: undefined, environment_key: 'e' };
const dbt = (dependencies) =>
  task(
    { environment_key: 'e', dbt_task: { commands: ['dbt run'], project_directory: '/Workspace/d', warehouse_id: 'w' } },
    serverless(dependencies),
  );
const importing = (code) =>
  withFiles(job({ tasks: [runsNotebook('a', 'jobs/n.py')] }), { 'jobs/n.py': cells(code), 'src/shop/load.py': '' });
const SETUP = 'from setuptools import setup\nsetup(name="shop", entry_points={"any": ["load = shop.cli:main"]})\n';
const fromSetup = (entry_point) =>
  wheelTask({ wheel: { entry_point }, more: {}, files: { 'pyproject.toml': '[build-system]\n', 'setup.py': SETUP } });
const existing = (more) => wheelTask({ task: { new_cluster: undefined, existing_cluster_id: 'c' }, ...more });
const needing = (range) => project(PYPROJECT.replace('\n\n', `\nrequires-python = "${range}"\n\n`));

export const WHEEL_CASES = {
  'package-not-installed': [
    ['warning', "the package 'shop'", wheelTask({ task: { libraries: undefined } }), wheelTask(), 'package_name: shop'],
    ['warning', "the package 'shop'", afterInstaller({}), afterInstaller(after('first')), 'package_name: shop'],
    [
      'warning',
      "the task's `libraries`",
      ...[SPEC, { ...SPEC, policy_id: 'p' }].map((new_cluster) =>
        wheelTask({ task: { libraries: undefined, new_cluster } }),
      ),
      'package_name: shop',
    ],
    [
      'warning',
      '`dependencies`',
      ...['pandas', './dist/*.whl'].map((one) => wheelTask({ task: ON_SERVERLESS, fields: serverless([one]) })),
      'package_name: shop',
    ],
    ['warning', 'installs dbt', dbt(['pandas']), dbt(['dbt-databricks>=1.9']), 'dbt_task:'],
    [
      'warning',
      'a JAR',
      ...[undefined, [{ jar: '/Workspace/a.jar' }]].map((libraries) =>
        task({ new_cluster: SPEC, spark_jar_task: { main_class_name: 'A' }, libraries }),
      ),
      'spark_jar_task:',
    ],
  ],
  'import-fails': [
    [
      'warning',
      "imports 'shop.load'",
      ...['', 'sys.path.append("../src")\n'].map((start) => importing(`${start}from shop.load import run`)),
      'notebook_path: jobs/n.py',
    ],
    [
      'warning',
      'in no package',
      ...['.lib', 'lib'].map((name) => ({ ...script(`from ${name} import a`), 'lib.py': '' })),
      'python_file: s.py',
    ],
    [
      'warning',
      'which is a notebook',
      ...[cells('a = 1'), 'a = 1\n'].map((text) => notebook('import lib', undefined, { files: { 'lib.py': text } })),
      'notebook_path: n.py',
    ],
    [
      'warning',
      '`root_path`',
      ...[undefined, 'src'].map((root_path) => ({
        ...pipelineWith('src/steps/p.py', 'import lib\n', { root_path }),
        'src/lib.py': '',
      })),
      '- file:',
    ],
  ],
  'import-not-installed': [
    [
      'warning',
      'add pandera',
      ...['pandas', 'pandera[pyspark]'].map((one) => ({
        ...script('import checks', undefined, serverless([one])),
        'checks/__init__.py': 'import pandera\n',
      })),
      'python_file: s.py',
    ],
    [
      'warning',
      "imports 'xgboost'",
      ...['16.4.x-scala2.12', '16.4.x-cpu-ml-scala2.12'].map((spark_version) =>
        onCluster({ spark_version }, 'import xgboost'),
      ),
      'notebook_path: n.py',
    ],
    [
      'warning',
      "imports 'faker'",
      notebook('from faker import Faker'),
      notebook(['%pip install faker', 'from faker import Faker']),
      'notebook_path: n.py',
    ],
  ],
  'wheel-entry-point': [
    ['warning', "write 'load'", wheelTask({ wheel: { entry_point: 'main' } }), wheelTask(), 'entry_point: main'],
    [
      'warning',
      "called 'shop', not 'store'",
      ...['store', 'Shop'].map((package_name) => wheelTask({ wheel: { package_name } })),
      'package_name: store',
    ],
    [
      'warning',
      "no entry point 'run'",
      ...['', 'from .cli import main as run\n'].map((text) =>
        wheelTask({ wheel: { entry_point: 'run' }, files: { 'src/shop/__init__.py': text } }),
      ),
      'entry_point: run',
    ],
    [
      'warning',
      "has no 'main'",
      wheelTask({ code: 'def run(): pass\n' }),
      wheelTask({ code: 'from .other import *\n' }),
      'entry_point: load',
    ],
    [
      'warning',
      "no module 'shop.app'",
      wheelTask(project(PYPROJECT.replace('cli', 'app'))),
      wheelTask(),
      'entry_point: load',
    ],
    ['warning', "did you mean 'load'?", fromSetup('laod'), fromSetup('load'), 'entry_point: laod'],
    [
      'warning',
      "no entry point 'load'",
      ...['other', 'load'].map((name) =>
        wheelTask(project(`[tool.poetry]\nname = "shop"\n[tool.poetry.plugins.any]\n${name} = "shop.cli:main"\n`)),
      ),
      'entry_point: load',
    ],
  ],
  'wheel-omits-folder': [
    [
      'warning',
      'find_packages leaves',
      ...['src/shop/jobs/cli.py', 'src/shop/jobs/__init__.py'].map((path) =>
        wheelTask({
          more: {},
          files: {
            'pyproject.toml': '',
            'setup.py': SETUP.replace('shop.cli', 'shop.jobs.cli').replace(
              'name=',
              'packages=find_packages("src"), name=',
            ),
            [path]: '',
            'src/shop/jobs/cli.py': 'def main(): pass\n',
          },
        }),
      ),
      'entry_point: load',
    ],
  ],
  'wheel-not-built': [
    [
      'warning',
      'the build writes ./dist/*.whl',
      library('./build/*.whl'),
      library('./dist/*.whl'),
      '- whl: ./build/*.whl',
    ],
    [
      'warning',
      'shop 1.0',
      ...['0.9', '1.0'].map((version) => library(`./dist/shop-${version}-py3-none-any.whl`)),
      '- whl: ...',
    ],
    [
      'warning',
      'builds none',
      wheelTask({ more: {} }),
      wheelTask({ more: {}, files: { 'dist/shop-1.0-py3-none-any.whl': '' } }),
      '- whl: ./dist/*.whl',
    ],
    [
      'warning',
      'no file matches',
      ...['uv build', 'uv build -o out'].map((build) =>
        library('./out/*.whl', { more: { artifacts: { shop: { type: 'whl', build } } } }),
      ),
      '- whl: ./out/*.whl',
    ],
  ],
  'artifact-cannot-build': [
    ['warning', "runs 'setup.py'", wheelTask({ more: { artifacts: { shop: { type: 'whl' } } } }), wheelTask(), 'shop:'],
  ],
  'wheel-version-fixed': [
    [
      'warning',
      'always has the version 1.0',
      existing(),
      existing({ more: { artifacts: { shop: { ...BUILT.artifacts.shop, dynamic_version: true } } } }),
      '- whl: ./dist/*.whl',
    ],
    [
      'warning',
      'dynamic_version',
      existing(),
      existing(project(PYPROJECT.replace('version = "1.0"', 'dynamic = ["version"]'))),
      '- whl: ./dist/*.whl',
    ],
  ],
  'pyspark-on-serverless': [
    [
      'warning',
      'breaks the session',
      ...['pyspark>=3.5', 'pyspark-extras'].map((one) => script('pass', undefined, serverless([one]))),
      '- pyspark>=3.5',
    ],
    [
      'warning',
      'shop depends on',
      ...['dependencies', 'optional-dependencies.dev'].map((key) =>
        wheelTask({
          ...project(PYPROJECT.replace('\n\n', `\n${key} = ["pyspark"]\n\n`)),
          task: ON_SERVERLESS,
          fields: serverless(['./dist/*.whl']),
        }),
      ),
      '- ./dist/*.whl',
    ],
  ],
  'wheel-python-version': [
    [
      'warning',
      'runtime 16.4 has 3.12',
      wheelTask(needing('>=3.10,<3.12')),
      wheelTask(needing('>=3.10,<3.13')),
      '- whl: ./dist/*.whl',
    ],
    [
      'warning',
      'version 2 has 3.11',
      ...['2', '3'].map((version) =>
        wheelTask({ ...needing('>=3.12'), task: ON_SERVERLESS, fields: serverless(['./dist/*.whl'], version) }),
      ),
      '- ./dist/*.whl',
    ],
  ],
};
