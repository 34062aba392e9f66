import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parseDocument, visit } from 'yaml';
import { withEdits } from '../../src/model/write/edits';
import { withMarker } from '../../src/model/write/generated-files';
import { folder, NOTEBOOK, run, writeFiles } from '../support';
import { app, committed, json } from '../support/project';

const CODE = { 'src/Load.py': NOTEBOOK, 'src/report.ipynb': '{"cells": [], "metadata": {}, "nbformat": 4}' };
const textOf = (root, path = 'databricks.yml') => readFileSync(join(root, path), 'utf8');
const HEAD = 'bundle: { name: b }\nvariables: { catalog: { default: shop } }\n';
const TASK = '{ task_key: extract, notebook_task: { notebook_path: /n } }';
const jobs = (...bodies) =>
  `resources:\n  jobs:\n${bodies.map((body, index) => `    job${index}: ${body}\n`).join('')}`;
const withTask = (more) => `{ tasks: [${TASK}, { task_key: b, ${more} }] }`;
const withField = (more) => `{ ${more}, tasks: [${TASK}] }`;
const cron = (text) => withField(`schedule: { quartz_cron_expression: "${text}", timezone_id: UTC }`);
const path = (text) => withTask(`notebook_task: { notebook_path: ${text} }`);
const after = (key) => withTask(`depends_on: [{ task_key: ${key} }], notebook_task: { notebook_path: /n }`);
const watching = (url) => withField(`trigger: { file_arrival: { url: '${url}' } }`);

/** Each mistake that is mended, and what it becomes. */
const MENDED = [
  [cron('0 0 6 * * *'), cron('0 0 6 * * ?')],
  [cron('0 0 6 * * mon-fri'), cron('0 0 6 ? * mon-fri')],
  [cron('0 0 6 1 * * 2099'), cron('0 0 6 1 * ? 2099')],
  [path('./src/load.py'), path('./src/Load.py')],
  [path('SRC/Load'), path('src/Load.py')],
  [path('"./src/report.py"'), path('"./src/report.ipynb"')],
  [after('extrakt'), after('extract')],
  [watching('/Volumes/${var.catalog}/s/v/in'), watching('/Volumes/${var.catalog}/s/v/in/')],
  [withField('descripton: 😀'), withField('description: 😀')],
  [withField('description: "😀 ${var.catlog}"'), withField('description: "😀 ${var.catalog}"')],
  [withField('performance_target: standard'), withField('performance_target: STANDARD')],
];

async function fixed(files, ...flags) {
  const root = folder({ ...CODE, ...(typeof files === 'string' ? { 'databricks.yml': files } : files) });
  return { root, ...(await run(root, ['validate', '--fix', ...flags])) };
}

test.each(MENDED)('%s is mended', async (wrong, right) => {
  const { root, ...result } = await fixed(HEAD + jobs(wrong), '--strict');
  expect([result, textOf(root)]).toEqual([
    { status: 0, stdout: '', stderr: 'made 1 edit in databricks.yml\n' },
    HEAD + jobs(right),
  ]);
});

const twoTasks = (one, other, wanted) =>
  `{ tasks: [${[one, other].map((key) => TASK.replace('extract', key))}, { task_key: z, depends_on: [{ task_key: ${wanted} }], notebook_task: { notebook_path: /n } }] }`;
const IN_DEV = `targets:\n  prod: {}\n  dev: { resources: { jobs: { job0: { tasks: [${TASK.replace('extract', 'extracts')}] } } } }\n`;

test.each([
  ['a weekday that may be counted as in Unix', jobs(cron('0 0 6 * * 1-5'))],
  ['dates beside weekdays', jobs(cron('0 0 6 1 * MON'))],
  ['five fields', jobs(cron('0 6 * * *'))],
  ['a name with two candidates', jobs(twoTasks('order', 'orders', 'orderz'))],
  ['a name that differs in a short word', jobs(twoTasks('load_eu', 'other', 'load_us'))],
  ['a name that differs in a number', jobs(twoTasks('stage1', 'other', 'stage2'))],
  ['a field whose right name is there too', jobs(withField('description: a, descripton: b'))],
  ['a file that may be meant as one', jobs(watching('/Volumes/c/s/v/in.bin'))],
  ['a misspelt file', jobs(path('./src/Laod.py'))],
  ['a value from a variable', jobs(path('"./src/${var.catalog}.py"'))],
  ['a name that another target has', jobs(after('extracts')) + IN_DEV],
  [
    'a name that only another target has',
    `${jobs(withField('name: n'))}${IN_DEV.replace('prod: {}', `prod: { resources: { jobs: { job0: ${after('extracts').replace(`${TASK}, `, '')} } } }`)}`,
  ],
  ['a name that starts with another letter', jobs(twoTasks('load_east', 'other', 'load_last'))],
  ['a marker that may be meant as a file', jobs(watching('/Volumes/c/s/v/_SUCCESS'))],
  ['an anchor that is used again', jobs(`&job ${cron('0 0 6 * * *')}`, '*job')],
  ['a value that is used again', jobs(path('&path ./src/load.py'), withField('description: *path'))],
  ['a file that cannot be read whole', `include: [broken.yml]\n${jobs(after('extrakt'))}`],
])('%s is left alone', async (_, text) => {
  const { root, status } = await fixed({ 'databricks.yml': HEAD + text, 'broken.yml': 'a: [' }, '--strict');
  expect([status, textOf(root)]).toEqual([1, HEAD + text]);
});

test('so are a path with two candidates, a generated file and one in UTF-16', async () => {
  const text = HEAD + jobs(path('./src/Load'));
  const cases = [
    { 'databricks.yml': text, 'src/Load.sql': '-- Databricks notebook source\n' },
    { 'databricks.yml': withMarker('databricks.yml', text) },
    { 'databricks.yml': Buffer.from(`\ufeff${text}`, 'utf16le') },
  ];
  for (const files of cases) {
    const { root, status } = await fixed(files);
    expect([status, readFileSync(join(root, 'databricks.yml'))]).toEqual([1, Buffer.from(files['databricks.yml'])]);
  }
});

test('the name of a variable that a target sets is mended', async () => {
  const setting = (name) => `${HEAD}targets: { dev: { default: true, variables: { ${name}: dev } } }\n`;
  const { root, status } = await fixed(setting('catlog'));
  expect([status, textOf(root)]).toEqual([0, setting('catalog')]);
});

test('an edit with which another finding would come is left, and the others are made', async () => {
  const circle = `{ tasks: [{ task_key: first, depends_on: [{ task_key: secnod }], notebook_task: { notebook_path: /n } }, { task_key: second, depends_on: [{ task_key: first }], notebook_task: { notebook_path: PATH } }] }`;
  const { root, stderr } = await fixed(HEAD + jobs(circle.replace('PATH', 'src/Load'), cron('0 0 6 * * *')));
  expect(textOf(root)).toBe(HEAD + jobs(circle.replace('PATH', 'src/Load.py'), cron('0 0 6 * * ?')));
  expect(stderr).toMatch(/^left [a-z-]+ at databricks\.yml:\d+ to you, since/m);
});

test('a file that an app includes is mended from its own folder, through its link and with its mode', async () => {
  const root = folder({
    ...CODE,
    'bundle.ts': app('b').replace("'b')", "'b', { include: ['r/*.yml'] })"),
    'r/real.txt': jobs(path('../src/load.py'), withField('descripton: a')),
  });
  symlinkSync('real.txt', join(root, 'r/jobs.yml'));
  chmodSync(join(root, 'r/real.txt'), 0o640);
  expect((await run(root, ['validate', '--fix', '--strict'])).status).toBe(0);
  expect(textOf(root, 'r/real.txt')).toBe(jobs(path('../src/Load.py'), withField('description: a')));
  expect([
    lstatSync(join(root, 'r/jobs.yml')).isSymbolicLink(),
    statSync(join(root, 'r/real.txt')).mode & 0o777,
  ]).toEqual([true, 0o640]);
});

test('a file that another bundle reads as right is left alone', async () => {
  const shared = jobs(withField('description: "${var.catalogs}"'));
  const including = (name, variable) =>
    `bundle: { name: ${name} }\ninclude: [../shared.yml]\nvariables: { ${variable}: { default: a } }\n`;
  const { root } = await fixed({
    'a/databricks.yml': including('a', 'catalog'),
    'b/databricks.yml': including('b', 'catalogs'),
    'shared.yml': shared,
  });
  expect(textOf(root, 'shared.yml')).toBe(shared);
});

test('with --git, only what is new is mended', async () => {
  const old = cron('0 0 6 * * *');
  const root = committed(folder({ 'databricks.yml': HEAD + jobs(old) }));
  writeFiles(root, { 'databricks.yml': HEAD + jobs(old, old) });
  expect((await run(root, ['validate', '--fix', '--git', 'HEAD'])).status).toBe(0);
  expect(textOf(root)).toBe(HEAD + jobs(old, cron('0 0 6 * * ?')));
});

/** The edits of a SARIF log. */
const editsIn = ({ runs: [{ results }] }) =>
  results
    .flatMap(({ fixes = [] }) => fixes)
    .map(({ artifactChanges: [{ replacements }] }) => replacements[0])
    .map(({ deletedRegion: at, insertedContent: { text } }) => ({
      line: at.startLine,
      column: at.startColumn,
      endColumn: at.endColumn,
      text,
    }));

test('a file is left with fewer findings and no new one, and no other byte changes, however it was saved', async () => {
  const UNMENDED = [cron('0 6 * * *'), after('unheard_of'), withField('timeout_seconds: -1')].map((one) => [one, one]);
  const inBlocks = (text) => {
    const document = parseDocument(text);
    visit(document, { Collection: (_, node) => void Object.assign(node, { flow: false }) });
    return document.toString({ lineWidth: 0 });
  };
  const saving = fc.record({
    isBlock: fc.boolean(),
    hasComments: fc.boolean(),
    end: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\ufeff'),
  });
  const mistakes = fc.tuple(
    fc.constantFrom(...MENDED),
    fc.array(fc.constantFrom(...MENDED, ...UNMENDED), { maxLength: 5 }),
  );
  await fc.assert(
    fc.asyncProperty(mistakes, saving, async ([first, others], { isBlock, hasComments, end, mark }) => {
      const [wrong, right] = [0, 1].map((side) => {
        const text = HEAD + jobs(...[...others, first].map((pair) => pair[side]));
        return mark + (isBlock ? inBlocks(text) : text).replaceAll('\n', `${hasComments ? ' # extrakt, ż' : ''}${end}`);
      });
      const root = folder({ ...CODE, 'databricks.yml': wrong });
      const found = async () => (await json(root, 'validate')).diagnostics.map(({ rule, path }) => `${rule} ${path}`);
      const before = await found();
      const sarif = JSON.parse((await run(root, ['validate', '--format', 'sarif'])).stdout);
      expect([textOf(root), withEdits(wrong, editsIn(sarif))]).toEqual([wrong, right]);

      await run(root, ['validate', '--fix']);
      const left = await found();
      expect([textOf(root), left.filter((one) => !before.includes(one))]).toEqual([right, []]);
      expect(left.length).toBeLessThan(before.length);
      expect([(await run(root, ['validate', '--fix'])).stderr, textOf(root)]).toEqual(['', right]);
    }),
    { seed: 2027, numRuns: 40 },
  );
});
