import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../src/model/limits';
import { loadYaml } from '../../src/project/load';
import { job, nb } from '../rules/cases';
import { check, folder, NOTEBOOK, resolveYaml, rulesOf } from '../support';

const withJob = (lines, top = '') =>
  `bundle:\n  name: b\n${top}resources:\n  jobs:\n    j:\n      tasks:\n        - task_key: a\n          notebook_task: {notebook_path: /a}\n${lines.replace(/^/gm, '      ')}\n`;

describe('scalars', () => {
  test.each([
    ['yes', 'yes'],
    ['12:30', '12:30'],
    ['True', 'true'],
    ['012345', '12345'],
    ['089', '89'],
    ['0x1F', '31'],
    ['0o14', '12'],
    ['1_000', '1000'],
    ['1.10', '1.1'],
    ['1e3', '1000'],
    ['1e21', '1000000000000000000000'],
    ['1e-7', '0.0000001'],
    ['.inf', '+Inf'],
    ['2024-1-2', '2024-1-2'],
    ['9223372036854775807', '9223372036854775807'],
    ['!!str 1.10', '1.10'],
  ])('unquoted %s ends up in a string field as %s', (text, value) => {
    expect(resolveYaml(withJob(`tags:\n  t: ${text}`)).resources.jobs.j.tags.t).toBe(value);
  });

  test.each([
    ['off', false],
    ['"yes"', true],
    ['"True"', undefined],
    ['1', undefined],
  ])('%s in a boolean field is %s', (text, value) => {
    expect(resolveYaml(withJob(`queue: {enabled: ${text}}`)).resources.jobs.j.queue.enabled).toBe(value);
  });
});

test('of two merged mappings the later wins, as in the CLI, and an explicit key wins over both', () => {
  const text = withJob('tags:\n  z: own\n  <<: [*a, *b]', 'shared:\n  - &a {x: a, y: a, z: a}\n  - &b {y: b}\n');
  expect(resolveYaml(text).resources.jobs.j.tags).toEqual({ x: 'a', y: 'b', z: 'own' });
});

describe('a file as users save it reads like a clean one', () => {
  const clean = withJob('description: |\n  één\n  twee\nmax_concurrent_runs: -1');
  test.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a byte-order mark', `\ufeff${clean}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['comments and no last newline', clean.replace('name: b', 'name: b # "x": [').trimEnd()],
  ])('%s', (_, content) => {
    const files = { 'databricks.yml': content };
    expect(resolveYaml(files).resources).toEqual(resolveYaml(clean).resources);
    expect(check(files)).toMatchObject([{ rule: 'out-of-range', location: { line: 12 } }]);
  });

  test('Latin-1 is refused at its line', () => {
    expect(check({ 'databricks.yml': Buffer.from(clean, 'latin1') })).toMatchObject([
      { hint: 'save it as UTF-8', location: { line: 10 } },
    ]);
  });
});

describe('includes', () => {
  test('load in order, and paths start at the file that holds them, even inside a complex variable', () => {
    const task = (key, path) => ({ task_key: key, notebook_task: { notebook_path: path } });
    const files = {
      'bundle.yaml': {
        bundle: { name: 'b' },
        include: ['z.yml', 'r/[a-b]*.yml'],
        variables: { t: { type: 'complex', default: task('v', 'r/n.py') } },
      },
      'z.yml': {
        presets: { name_prefix: 'z' },
        targets: { t: { resources: { jobs: { j: { tasks: [task('o', 'r/n.py')] } } } } },
      },
      'r/a.yml': {
        presets: { name_prefix: 'a' },
        resources: { jobs: { j: { tasks: [task('a', './n.py'), '${var.t}'] } } },
      },
      'r/b.yml': { presets: { name_prefix: 'b' } },
      'r/c.yml': { presets: { name_prefix: 'c' } },
      'r/n.py': NOTEBOOK,
    };
    const { name, tasks } = resolveYaml(files, 't').resources.jobs.j;
    expect([name, ...tasks.map((one) => one.notebook_task.notebook_path)]).toEqual([
      'b',
      './r/n.py',
      './r/n.py',
      './r/n.py',
    ]);
    expect(check(files)).toEqual([]);
  });

  test('a file that does not parse is one finding, and what it may define is not reported as missing', () => {
    const root = job(
      { description: '${var.x} ${resources.jobs.other.id}', max_concurrent_runs: -1 },
      { include: ['r.yml'] },
    );
    expect(rulesOf(check({ 'databricks.yml': root, 'r.yml': 'a: [\n' }))).toEqual(['out-of-range', 'yaml-syntax']);
  });
});

test('variables chain, nest, and take the short form in a target', () => {
  const variables = {
    env: { default: 'a' },
    name_b: { default: '${bundle.target}-${var.map.one}' },
    map: { type: 'complex', default: { one: '${var.map.two}', two: 2 } },
  };
  const input = job(
    { name: '${var.name_${var.env}}' },
    { variables, environments: { t: { variables: { env: 'b' } } } },
  );
  expect(resolveYaml(input, 't').resources.jobs.j.name).toBe('t-2');
});

test('the cluster override replaces compute only where a task has some', () => {
  const input = job(
    { tasks: [nb('a', { job_cluster_key: 'c' }), nb('b')] },
    { targets: { t: { cluster_id: 'mine' } } },
  );
  expect(resolveYaml(input, 't').resources.jobs.j.tasks).toEqual([nb('a', { existing_cluster_id: 'mine' }), nb('b')]);
});

describe('input past a limit is refused', () => {
  const doubling = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1, i)).join('');
  test.each([
    ['flow nesting', `a: ${'['.repeat(1_000_000)}`],
    ['block nesting', `a:\n ${'- '.repeat(1_000_000)}x`],
    ['aliases', `a0: &a0 [x, x]\n${doubling(40, (i, j) => `a${i}: &a${i} [*a${j}, *a${j}]\n`)}`],
    ['merge keys', `a0: &a0 {x: y}\n${doubling(40, (i, j) => `a${i}: &a${i} {<<: [*a${j}, *a${j}]}\n`)}`],
    [
      'variables in text',
      withJob(
        '',
        `variables:\n  v0: {default: xx}\n${doubling(40, (i, j) => `  v${i}: {default: "\${var.v${j}}\${var.v${j}}"}\n`)}`,
      ),
    ],
    [
      'variables in lists',
      withJob(
        '',
        `variables:\n  v0: {default: [x]}\n${doubling(40, (i, j) => `  v${i}: {default: ["\${var.v${j}}", "\${var.v${j}}"]}\n`)}`,
      ),
    ],
    [
      'a chain of variables',
      withJob(
        '',
        `variables:\n${doubling(5000, (i, j) => `  v${j}: {default: "\${var.v${i}}"}\n`)}  v5000: {default: x}\n`,
      ),
    ],
  ])('%s', (_, text) => expect(new Set(rulesOf(check(text)))).toEqual(new Set(['input-too-large'])));

  test('file size', () => {
    const root = folder({ 'databricks.yml': '' });
    truncateSync(join(root, 'databricks.yml'), LIMITS.fileBytes + 1);
    expect(loadYaml(root).validate()).toMatchObject([
      { rule: 'input-too-large', message: 'the file is larger than 32 MiB' },
    ]);
  });
});

describe('a comment acknowledges', () => {
  const ack = '# lakeflow-cdk acknowledge out-of-range: agreed with support';
  const two = (first, top = '') =>
    `${top}bundle: {name: b}\nresources:\n  jobs:\n${first}\n    b:\n      timeout_seconds: -2\n      tasks: [${JSON.stringify(nb('a'))}]\n`;
  const body = `      tasks: [${JSON.stringify(nb('a'))}]\n      timeout_seconds: -1`;
  test.each([
    ['the entry below it', two(`    ${ack}\n    a:\n${body}`), ['is -2']],
    ['the entry beside it', two(`    a:\n${body} ${ack}`), ['is -2']],
    ['a whole file', two(`    a:\n${body}`, `${ack.replace('acknowledge', 'acknowledge-file')}\n`), []],
    ['a whole target', `${two(`    a:\n${body}`)}targets:\n  ${ack}\n  t: {}\n`, []],
    [
      'nothing from inside a block of text',
      two(`    a:\n      description: |\n        ${ack}\n${body}`),
      ['is -1', 'is -2'],
    ],
  ])('%s', (_, text, left) => expect(check(text).map(({ message }) => message.slice(-5))).toEqual(left));
});
