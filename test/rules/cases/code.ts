import { after, ENV, GIT, job, loop, NOTEBOOK, resource, runs, task, uses } from './builders';
import {
  cells,
  inMain,
  notebook,
  onCluster,
  PARAMETER,
  parser,
  pipelineWith,
  runsNotebook,
  script,
  sqlFile,
  wheelTask,
  withFiles,
} from './code-builders';

const AT_NOTEBOOK = 'notebook_path: n.py';
const AT_SCRIPT = 'python_file: s.py';
const get = (name) => `dbutils.widgets.get("${name}")`;
const DECLARE = 'dbutils.widgets.text("day", "")';
const KEEP = 'def keep(df):\n    return df.cache()\n';
const inGit = (path, given?, code = 'pass') =>
  withFiles(job({ git_source: GIT, tasks: [runsNotebook('a', path, given)] }), { 'jobs/n.py': cells(code) });
const VARIABLE = { variables: { catalog: { default: 'shop' } } };

const producer = (code, text) =>
  withFiles(job({ tasks: [runsNotebook('a', 'n.py'), uses(text, 'b', after('a'))] }), { 'n.py': cells(code) });
const SET = 'dbutils.jobs.taskValues.set(key="rows", value=1)';
const consumer = (call, more = after('a')) =>
  withFiles(job({ tasks: [runsNotebook('a', 'a.py'), runsNotebook('b', 'n.py', undefined, more)] }), {
    'a.py': cells(SET),
    'n.py': cells(`dbutils.jobs.taskValues.get(${call})`),
  });

const onWarehouse = (path, text) =>
  withFiles(task({ notebook_task: { notebook_path: path, warehouse_id: 'w' } }), { [path]: text });
const atPath = (path) => withFiles(task({ notebook_task: { notebook_path: path } }), { 'n.py': NOTEBOOK });

const dbt = (settings, files = {}) =>
  withFiles(
    task({ existing_cluster_id: 'c', dbt_task: { commands: ['dbt run'], project_directory: 'dbt', ...settings } }),
    {
      'dbt/dbt_project.yml': 'profile: shop\n',
      'dbt/profiles.yml': 'shop:\n  outputs:\n    prod: {}\n',
      ...files,
    },
  );

const SECRET = [{ name: 'token', secret: { scope: 's', key: 'k', permission: 'READ' } }];
const app = (text, more = {}) =>
  withFiles(resource('apps', { name: 'r', source_code_path: 'app', resources: SECRET }, more), {
    'app/app.yml': text,
    'app/main.py': '',
  });
const AT_APP = 'source_code_path: app';

/** The case of some code that fails on serverless, and of code like it that does not. */
const onServerless = (text, ...codes) => ['warning', text, ...codes.map((code) => notebook(code)), AT_NOTEBOOK];

export const CODE_CASES = {
  'parameter-not-supplied': [
    [
      'warning',
      "while 'start_date' is passed",
      ...['startdate', 'start_date'].map((name) => notebook(get(name), { start_date: 'a' })),
      'start_date: a',
    ],
    [
      'warning',
      'nothing supplies or declares',
      notebook(get('day')),
      notebook(get('day'), undefined, { fields: PARAMETER }),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'lib.py' reads",
      ...['', 'dbutils.widgets.text("day", "")'].map((code) =>
        notebook([code, '%run ./lib'], undefined, { files: { 'lib.py': cells(get('day')) } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'nothing supplies',
      ...[undefined, { day: '1' }].map((given) =>
        notebook(get('day'), undefined, {
          more: { resources: { jobs: { first: runs('j', { job_parameters: given }) } } },
        }),
      ),
      AT_NOTEBOOK,
    ],
    ['warning', 'reads :day', notebook('%sql\nSELECT :day'), notebook('%sql\nSELECT raw:day, a::date'), AT_NOTEBOOK],
    ['warning', 'reads {{day}}', sqlFile('SELECT {{day}}'), sqlFile('SELECT {{day}}', { day: '1' }), 'path: q.sql'],
    [
      'warning',
      'as a command line',
      script(get('day'), ['--day', '1']),
      script(parser('"--day"'), ['--day', '1']),
      AT_SCRIPT,
    ],
    [
      'warning',
      'declared further down',
      ...[
        ['%sql\nSELECT :day', DECLARE],
        [DECLARE, '%sql\nSELECT :day'],
      ].map((code) => notebook([...code, get('day')])),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'jobs/n.py' reads",
      ...[undefined, { day: '1' }].map((given) => inGit('jobs/n', given, get('day'))),
      'notebook_path: jobs/n',
    ],
  ],
  'parameter-keeps-default': [
    [
      'warning',
      "is not passed, while 'Day'",
      ...['Day', 'day'].map((name) => notebook(`dbutils.widgets.text("day", "")\n${get('day')}`, { [name]: 'a' })),
      'Day: a',
    ],
  ],
  'environment-variable-not-set': [
    [
      'warning',
      'in the environment',
      ...['os.environ["day"]', get('day')].map((code) => notebook(code, { day: '1' })),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'nothing sets it',
      ...[undefined, { TOKEN: 'a' }].map((spark_env_vars) => onCluster({ spark_env_vars }, 'os.environ["TOKEN"]')),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'does not become a variable',
      ...['DAY', 'OTHER'].map((name) => notebook(`os.getenv("${name}", "0")`, { day: '1' })),
      AT_NOTEBOOK,
    ],
  ],
  'pipeline-setting-not-set': [
    [
      'warning',
      "the setting 'shop.day'",
      ...[undefined, { 'shop.day': '1' }].map((configuration) =>
        pipelineWith('p.py', 'spark.conf.get("shop.day")\n', { configuration }),
      ),
      '- file:',
    ],
    [
      'warning',
      "or read 'days'",
      ...['days', 'day'].map((key) => pipelineWith('p.sql', "SELECT '${day}'\n", { configuration: { [key]: '1' } })),
      '- file:',
    ],
  ],
  'sql-parameter-misplaced': [
    [
      'warning',
      'IDENTIFIER(:t)',
      ...[':t', 'IDENTIFIER(:t)'].map((name) => sqlFile(`SELECT * FROM ${name}`, { t: 'a' })),
      'path: q.sql',
    ],
    [
      'warning',
      'has {{t}} in the name',
      ...['INSERT INTO a.{{t}}.b SELECT 1', 'USE CATALOG {{t}}'].map((text) => sqlFile(text, { t: 'a' })),
      'path: q.sql',
    ],
  ],
  'sql-parameter-as-text': [
    [
      'warning',
      'in quotes',
      ...["':t'", ':t'].map((value) => sqlFile(`SELECT extract(year FROM ${value})`, { t: 'a' })),
      'path: q.sql',
    ],
    [
      'warning',
      'write :t',
      ...['{{t}}', ':t'].map((marker) => notebook(`%sql\nSELECT ${marker}`, { t: 'a' })),
      AT_NOTEBOOK,
    ],
  ],
  'sql-name-needs-backticks': [
    [
      'warning',
      'a hyphen needs',
      ...['{c}', '`{c}`'].map((name) =>
        notebook(`c = ${get('c')}\nspark.sql(f"USE CATALOG ${name}")`, { c: 'shop-dev' }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'t' is 'dev-orders'",
      ...['dev-orders', 'dev_orders'].map((t) => notebook(`t = ${get('t')}\ndf.write.saveAsTable(t)`, { t })),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'a hyphen needs',
      ...['a-b', '`a-b`'].map((t) => sqlFile('SELECT * FROM IDENTIFIER(:t)', { t })),
      'path: q.sql',
    ],
  ],
  'argument-mismatch': [
    [
      'warning',
      'did you mean --day?',
      ...['--dya', '--day'].map((flag) => script(parser('"--day"'), [flag, 'a'])),
      '- --dya',
    ],
    [
      'warning',
      'every job parameter is passed on',
      ...['"--a"', '"--day"'].map((flag) =>
        wheelTask({ code: inMain(parser(flag, '"--b"')), wheel: { named_parameters: { b: '1' } }, fields: PARAMETER }),
      ),
      'python_wheel_task:',
    ],
    [
      'warning',
      "add '--day' and '{{job.parameters.day}}' to it",
      ...[undefined, ['--day', '{{job.parameters.day}}']].map((list) =>
        script(parser('"--day", required=True'), list, PARAMETER),
      ),
      AT_SCRIPT,
    ],
    [
      'warning',
      'as one word',
      ...['--day a', '--day=a b'].map((word) => script(parser('"--day"'), [word])),
      '- --day a',
    ],
    ['warning', "the value 'a'", ...['"--day"', '"day"'].map((name) => script(parser(name), ['a'])), '- a'],
    [
      'warning',
      'needs a value',
      ...['', ', action="store_true"'].map((more) => script(parser(`"--all"${more}`), ['--all'])),
      '- --all',
    ],
    [
      'warning',
      'takes no value',
      ...[', action="store_true"', ''].map((more) =>
        wheelTask({ code: inMain(parser(`"--all"${more}`)), wheel: { named_parameters: { all: 'a' } } }),
      ),
      'all: a',
    ],
    [
      'warning',
      'pass dev or prod',
      ...['test', '{{job.name}}'].map((value) => script(parser('"--env", choices=["dev", "prod"]'), ['--env', value])),
      '- test',
    ],
    ['warning', 'sys.argv[2]', ...[2, 1].map((index) => script(`import sys\nsys.argv[${index}]`, ['a'])), AT_SCRIPT],
    [
      'warning',
      'called with no arguments',
      ...['day', 'day=None, *rest'].map((list) => wheelTask({ code: `def main(${list}):\n    pass\n` })),
      'entry_point: load',
    ],
    [
      'warning',
      'come as widgets',
      notebook(parser('"--day"')),
      notebook(parser('"--day"').replace('parse_args()', 'parse_args([])')),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'as int',
      ...['', '1'].map((value) => script(parser('"--size", type=int'), [`--size=${value}`])),
      '- --size=',
    ],
    [
      'warning',
      "the parser in 'cli.py'",
      ...['--days', '--day'].map((flag) => ({
        ...script('from cli import main\nmain()', [`${flag}=a`]),
        'cli.py': inMain(parser('"--day"')),
      })),
      '- --days=a',
    ],
  ],
  'argument-keeps-default': [
    [
      'warning',
      'keeps its default',
      ...[undefined, ['--day={{job.parameters.day}}']].map((list) => script(parser('"--day"'), list, PARAMETER)),
      AT_SCRIPT,
    ],
  ],
  'argument-always-true': [
    [
      'warning',
      'as True',
      ...['bool', 'str'].map((type) => script(parser(`"--all", type=${type}`), ['--all=false'])),
      '- --all=false',
    ],
  ],
  'task-value-not-set': [
    [
      'warning',
      "did you mean 'rows'?",
      ...['row', 'rows'].map((name) => producer(SET, `{{tasks.a.values.${name}}}`)),
      'p: ...',
    ],
    [
      'warning',
      'never sets',
      ...['pass', 'dbutils.jobs.taskValues.set(name(), 1)'].map((code) => producer(code, '{{tasks.a.values.rows}}')),
      'p: ...',
    ],
    [
      'warning',
      'output.first_row.rows',
      ...['values', 'output.first_row'].map((part) =>
        job({
          tasks: [
            { task_key: 'a', sql_task: { warehouse_id: 'w', query: { query_id: 'q' } } },
            uses(`{{tasks.a.${part}.rows}}`, 'b', after('a')),
          ],
        }),
      ),
      'p: ...',
    ],
    ['warning', 'no such task', consumer('"c", "rows"'), consumer('"a", "rows"'), AT_NOTEBOOK],
    ['warning', 'not upstream', consumer('"a", "rows"', {}), consumer('taskKey="a", key="rows"'), AT_NOTEBOOK],
    ['warning', "never sets 'size'", consumer('"a", "size"'), consumer('"a", "size", default=0'), AT_NOTEBOOK],
  ],
  'task-value-in-loop': [
    [
      'warning',
      'inside a for-each',
      ...[SET, 'pass'].map((code) =>
        withFiles(job({ tasks: [loop({ task: runsNotebook('in', 'n.py') })] }), { 'n.py': cells(code) }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'notebook-language': [
    [
      'error',
      'has Python code',
      onWarehouse('n.py', cells('print(1)')),
      onWarehouse('n.py', cells('%sql\nSELECT 1', '%md\nText', '# A comment')),
      AT_NOTEBOOK,
    ],
    [
      'error',
      'has Python code',
      ...['python\n-- MAGIC print(1)', 'md\n-- MAGIC Text'].map((cell) =>
        onWarehouse('n.sql', `-- Databricks notebook source\n-- MAGIC %${cell}\n`),
      ),
      'notebook_path: n.sql',
    ],
    ['warning', 'no Scala', notebook('%scala\nval a = 1'), onCluster({}, '%scala\nval a = 1'), AT_NOTEBOOK],
  ],
  'pipeline-cell-skipped': [
    [
      'warning',
      'the %run cell',
      ...['%run ./lib', '%pip install a'].map((cell) => pipelineWith('p.py', cells(cell))),
      '- notebook:',
    ],
  ],
  'cell-split-in-block': [
    [
      'warning',
      'indented cell separator',
      ...['    # COMMAND ----------\n', ''].map((line) => notebook(`def load():\n    a = 1\n${line}    return a`)),
      AT_NOTEBOOK,
    ],
  ],
  'code-not-read': [
    [
      'warning',
      'is not a Jupyter notebook',
      ...['{', '{"cells": [], "metadata": {}, "nbformat": 4}'].map((text) =>
        notebook('%run ./setup', undefined, { files: { 'setup.ipynb': text } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'missing-notebook': [
    [
      'warning',
      "did you mean 'setup'?",
      ...['./setpu', './setup'].map((path) => notebook(`%run ${path}`, undefined, { files: { 'setup.py': NOTEBOOK } })),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'plain file',
      ...['a = 1\n', NOTEBOOK].map((text) => notebook('%run ./lib', undefined, { files: { 'lib.py': text } })),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'dbutils.notebook.run',
      ...['./other', '/Workspace/other'].map((path) => notebook(`dbutils.notebook.run("${path}", 60)`)),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'no notebook is uploaded',
      atPath('${workspace.file_path}/m'),
      atPath('${workspace.file_path}/n'),
      'notebook_path: ...',
    ],
    [
      'warning',
      'remove .py',
      atPath('${workspace.file_path}/n.py'),
      atPath('${workspace.file_path}/n'),
      'notebook_path: ...',
    ],
    ['warning', 'cannot be at', atPath('dbfs:/shop/n'), atPath('/Workspace/shop/n'), 'notebook_path: ...'],
    ['warning', "did you mean 'n'?", inGit('jobs/m'), inGit('other/m'), 'notebook_path: jobs/m'],
    ['warning', 'remove .py', inGit('jobs/n.py'), inGit('jobs/n'), 'notebook_path: jobs/n.py'],
    [
      'warning',
      "installs from 'a.txt'",
      ...['a', 'b'].map((name) => notebook(`%pip install -r ${name}.txt`, undefined, { files: { 'b.txt': '' } })),
      AT_NOTEBOOK,
    ],
  ],
  'run-magic-not-alone': [
    [
      'warning',
      'not alone',
      ...['\nprint(1)', ' $a="1"'].map((rest) =>
        notebook(`%run ./lib${rest}`, undefined, { files: { 'lib.py': NOTEBOOK } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'notebook-name-clash': [
    [
      'warning',
      'the same place',
      ...['-- Databricks notebook source\n', ''].map((text) =>
        notebook('pass', undefined, { files: { 'n.sql': text } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'code-unsupported-on-compute': [
    onServerless(
      'a Spark master',
      ...['.master("local")', ''].map((call) => `SparkSession.builder${call}.getOrCreate()`),
    ),
    onServerless('.rdd', 'df.rdd.map(f)', 'df.mapInPandas(f, s)'),
    onServerless(
      '.sparkContext',
      'spark.sparkContext.setLogLevel("INFO")',
      'try:\n    spark.sparkContext\nexcept Exception:\n    pass',
    ),
    onServerless('uses sc,', 'sc.textFile("a")', 'import scanpy as sc\nsc.read("a")'),
    [
      'warning',
      'standard access mode',
      ...['USER_ISOLATION', 'SINGLE_USER'].map((mode) => onCluster({ data_security_mode: mode }, 'df.cache().rdd')),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'lib.py' uses .rdd",
      ...['run', 'stop'].map((method) =>
        notebook(`from lib import Step\nstep = Step()\nstep.${method}()`, undefined, {
          files: { 'lib.py': 'class Step:\n    def run(self): self.load()\n    def load(self): return self.df.rdd\n' },
        }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'dbfs-unavailable': [onServerless('below /dbfs', 'open("/dbfs/tmp/a")', 'path.replace("dbfs:/", "/dbfs/")')],
  'input-file-name': [
    onServerless('input_file_name', 'df.select(F.input_file_name())', 'df.select("_metadata.file_path")'),
    [
      'warning',
      'Unity Catalog does not support',
      ...[{ catalog: 'c' }, {}].map((fields) =>
        pipelineWith('p.sql', 'SELECT input_file_name()\n', { schema: 's', ...fields }),
      ),
      '- file:',
    ],
  ],
  'caching-on-serverless': [
    onServerless('.persist()', 'df.persist()', 'if is_classic:\n    df.persist()'),
    onServerless('.cache()', 'df.cache()', '@functools.cache\ndef f(): pass'),
    onServerless('CACHE TABLE', '%sql\nCACHE TABLE t', '%sql\n-- CACHE TABLE t'),
    [
      'warning',
      "'lib.py' uses .cache()",
      ...['lib.keep(df)', 'lib.other(df)'].map((call) =>
        notebook(`import lib\n${call}`, undefined, { files: { 'lib.py': KEEP } }),
      ),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      "'lib.py' uses .cache()",
      ...['keep(df)', 'print(keep)'].map((call) =>
        notebook(['%run ./lib', call], undefined, { files: { 'lib.py': cells(KEEP) } }),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'endless-stream-on-serverless': [
    onServerless(
      'processingTime',
      ...['processingTime="1 minute"', 'availableNow=True'].map(
        (how) => `df.writeStream.option("checkpointLocation", c).trigger(${how}).start()`,
      ),
    ),
    onServerless(
      'without a trigger',
      'df.writeStream.option("checkpointLocation", c).toTable("t")',
      'w = df.writeStream.trigger(once=True)\nw.toTable("t")',
    ),
  ],
  'stream-without-checkpoint': [
    onServerless(
      'without a checkpoint',
      ...['', '.options(**given)'].map((more) => `df.writeStream.trigger(once=True)${more}.start()`),
    ),
  ],
  'spark-setting-on-serverless': [
    onServerless(
      'the setting spark.sql.adaptive',
      ...['adaptive.enabled', 'session.timeZone'].map((key) => `spark.conf.set("spark.sql.${key}", "a")`),
    ),
    [
      'warning',
      'spark.databricks.unityCatalog.enabled',
      ...['Scan()', 'Scan'].map((use) =>
        notebook(
          `class Scan:\n    def __init__(self):\n        spark.conf.get("spark.databricks.unityCatalog.enabled")\nscan = ${use}`,
        ),
      ),
      AT_NOTEBOOK,
    ],
  ],
  'global-view-on-serverless': [
    onServerless('GlobalTempView', 'df.createOrReplaceGlobalTempView("v")', 'df.createOrReplaceTempView("v")'),
  ],
  'widget-in-pipeline': [
    [
      'warning',
      'has no widgets',
      ...[get('day'), 'spark.conf.get("day", "")'].map((code) => pipelineWith('p.py', `${code}\n`)),
      '- file:',
    ],
  ],
  'write-in-pipeline': [
    [
      'warning',
      'only its own datasets',
      ...['df.write.saveAsTable("t")', 'def f(df): df.write.saveAsTable("t")'].map((code) =>
        pipelineWith('p.py', `${code}\n`),
      ),
      '- file:',
    ],
  ],
  'unknown-expectation': [
    [
      'warning',
      'dp.expect_or_warn, which does not exist',
      ...['_or_warn', '_all_or_drop'].map((end) => pipelineWith('p.py', `@dp.expect${end}(rules)\ndef t(): pass\n`)),
      '- file:',
    ],
  ],
  'pipeline-edition': [
    [
      'warning',
      'the edition PRO lacks',
      ...['PRO', undefined].map((edition) =>
        pipelineWith('p.py', '@dlt.expect("a", "b")\ndef t(): pass\n', { edition }),
      ),
      '- file:',
    ],
  ],
  'code-unsupported-in-task': [
    [
      'warning',
      'only a pipeline runs',
      ...['table', 'resource'].map((name) => notebook(`import dlt\n@dlt.${name}\ndef orders(): pass`)),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'CREATE STREAMING TABLE',
      notebook('%sql\nCREATE STREAMING TABLE t'),
      sqlFile('CREATE STREAMING TABLE t'),
      AT_NOTEBOOK,
    ],
  ],
  'exit-fails-task': [
    [
      'warning',
      'sys.exit(main())',
      ...['sys.exit(main())', 'if main():\n    sys.exit(1)'].map((code) => script(`import sys\n${code}`)),
      AT_SCRIPT,
    ],
    [
      'warning',
      'standalone_mode',
      wheelTask({ code: `@click.command()\n${inMain('pass')}` }),
      wheelTask({ code: `${inMain('pass')}if __name__ == "__main__":\n    sys.exit(main())\n` }),
      'entry_point: load',
    ],
  ],
  'own-file-undefined': [
    [
      'warning',
      '__file__',
      script('open(__file__)'),
      script('if "__file__" in globals():\n    open(__file__)'),
      AT_SCRIPT,
    ],
  ],
  'notebook-global-in-module': [
    [
      'warning',
      'not defined in a module',
      ...['', 'from databricks.sdk.runtime import spark\n'].map((start) =>
        wheelTask({ code: start + inMain('spark.range(1)') }),
      ),
      'entry_point: load',
    ],
  ],
  'library-utility-removed': [
    [
      'warning',
      'runtime 11 removed',
      notebook('dbutils.library.installPyPI("a")'),
      notebook('dbutils.library.restartPython()'),
      AT_NOTEBOOK,
    ],
  ],
  'mlflow-without-experiment': [
    [
      'warning',
      'no experiment',
      ...[script, notebook].map((make) => make('with mlflow.start_run():\n    pass')),
      AT_SCRIPT,
    ],
  ],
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
  'dbt-project': [
    ['warning', "there is one in 'dbt'", dbt({ project_directory: '.' }), dbt({}), 'project_directory: ...'],
    ['warning', 'no git repository', dbt({ project_directory: undefined }), dbt({}), 'dbt_task:'],
  ],
  'dbt-profile': [
    [
      'warning',
      "'dbt/dbt/profiles.yml' does not exist",
      dbt({ profiles_directory: 'dbt' }),
      dbt({ profiles_directory: '.' }),
      'profiles_directory: dbt',
    ],
    ['warning', "did you mean 'shop'?", dbt({}, { 'dbt/dbt_project.yml': 'profile: shops\n' }), dbt({}), 'dbt_task:'],
    [
      'warning',
      "no target 'dev'",
      ...['dev', 'prod'].map((name) => dbt({ commands: [`dbt run --target=${name}`] })),
      '- dbt run --target=dev',
    ],
    [
      'warning',
      'none of your targets',
      ...[' -t prod', ''].map((flag) => dbt({ warehouse_id: 'w', commands: [`dbt run${flag}`] })),
      '- dbt run -t prod',
    ],
    [
      'warning',
      "no target 'prod'",
      ...['', '  '].map((indent) =>
        dbt({}, { 'dbt/profiles.yml': `shop:\n  target: prod\n  outputs:\n  ${indent}prod: {}\n` }),
      ),
      '- dbt run',
    ],
  ],
  'app-settings': [
    [
      'warning',
      "did you mean 'token'?",
      ...['tokne', 'token'].map((name) => app(`env:\n  - name: A\n    valueFrom: ${name}\n`)),
      AT_APP,
    ],
  ],
  'app-setting-ignored': [
    [
      'warning',
      'write valueFrom',
      ...['value_from', 'valueFrom'].map((key) => app(`env: [{name: A, ${key}: token}]\n`)),
      AT_APP,
    ],
    [
      'warning',
      'as text',
      ...['"{{secrets/s/k}}"', 'a'].map((text) => app(`env: [{name: A, value: ${text}}]\n`)),
      AT_APP,
    ],
    ['warning', '`config.env`, which is not read', app('config:\n  env: []\n'), app('env: []\n'), AT_APP],
    ['warning', 'write `env` at the top', app('environment: []\n'), app('name: a\n'), AT_APP],
    [
      'warning',
      'a deploy does not read',
      ...[undefined, SECRET].map((resources) =>
        withFiles(resource('apps', { name: 'r', source_code_path: 'app', resources }), {
          'app/app.yml': 'resources: [{name: token}]\n',
        }),
      ),
      AT_APP,
    ],
  ],
  'app-command': [
    ['warning', "starts 'app.py'", ...['app', 'main'].map((name) => app(`command: [python, ${name}.py]\n`)), AT_APP],
    ['warning', 'no shell', app('command: [make, "&&", serve]\n'), app('command: [sh, -c, make && serve]\n'), AT_APP],
    [
      'warning',
      "has no 'api'",
      ...['api', 'app'].map((name) => ({
        ...app(`command: [uvicorn, "main:${name}"]\n`),
        'app/main.py': 'app = FastAPI()\n',
      })),
      AT_APP,
    ],
  ],
  'app-port': [
    [
      'warning',
      'fixed port 8061',
      ...['8061', 'port()'].map((port) => ({
        ...app('command: [python, main.py]\n'),
        'app/main.py': `app.run(port=${port})\n`,
      })),
      AT_APP,
    ],
    ['warning', 'fixed port 3000', ...[3000, 8000].map((port) => app(`command: [serve, --port, "${port}"]\n`)), AT_APP],
  ],
  'app-variable-not-set': [
    [
      'warning',
      'variable TABLE',
      ...['OTHER', 'TABLE'].map((name) => ({
        ...app(`command: [python, main.py]\nenv: [{name: ${name}, value: a}]\n`),
        'app/main.py': 'os.environ["TABLE"]\n',
      })),
      AT_APP,
    ],
  ],
};
