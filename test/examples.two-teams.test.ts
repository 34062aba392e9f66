import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, REPOSITORY, run, runHere, writeFiles } from './support';
import { committed, findings, json } from './support/project';

function copy() {
  const root = folder();
  cpSync(join(REPOSITORY, 'examples/two-teams'), root, { recursive: true });
  return committed(root);
}

const edited = (root, path, from, to) =>
  writeFiles(root, { [path]: readFileSync(join(root, path), 'utf8').replace(from, to) });

test('the example is a closed world with no finding and no change', async () => {
  const root = copy();
  expect(await run(root, ['validate', '--strict'])).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(await run(root, ['diff', '--git', 'HEAD'])).toEqual({ status: 0, stdout: 'no changes\n', stderr: '' });
  expect((await json(root, 'impact', 'orders', '-t', 'prod')).closedWorld.closed).toBe(true);
});

test("deleting the first team's job names the second team's report", async () => {
  const root = edited(copy(), 'ingestion/bundle.ts', /new Feed\(bundle, 'orders'.*/, '');
  const message =
    'shop.raw.orders loses its last writer, since ingestion/orders is deleted; reporting/sales_report will never start again, and reporting/month_end will keep running on stale data';
  for (const [cwd, args] of [
    [root, ['--git', 'HEAD']],
    [root, []],
    [join(root, 'ingestion'), ['--git', 'HEAD']],
  ])
    expect(await run(cwd, ['diff', '--fail-on-danger', ...args])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(message),
    });
  expect(await findings(root)).toEqual(['trigger-without-writer reporting/databricks.yml:21']);
});

test.each([
  ['a change to the notebook alone', 'ingestion/src/load.py', 'INTO {table}', 'INTO {table}_v2', 'writer-removed'],
  [
    'a new name for the job that the other team looks up',
    'ingestion/bundle.ts',
    "'rates')",
    "'rates', { name: 'fx' })",
    'lookup-broken',
  ],
])('%s is a danger', async (_, path, from, to, kind) => {
  const { changes } = await json(edited(copy(), path, from, to), 'diff', '--git', 'HEAD', '-t', 'prod');
  expect(new Set(changes.filter(({ danger }) => danger).map((change) => change.kind))).toEqual(new Set([kind]));
});

test('the medallion example is one connected graph, with nothing declared', async () => {
  const root = join(REPOSITORY, 'examples/medallion');
  expect(readFileSync(join(root, 'databricks.yml'), 'utf8')).not.toContain('# lakeflow-cdk');
  const { stdout } = await runHere(['graph', root, '-t', 'prod']);
  const edges = [...stdout.matchAll(/(n\d+) --.* (n\d+)$/gm)].map(([, ...ends]) => ends);
  const reached = new Set(['n1']);
  for (const node of reached)
    for (const ends of edges) if (ends.includes(node)) for (const end of ends) reached.add(end);
  expect([...reached].sort()).toEqual(stdout.match(/(?<=^ {2})n\d+(?=[[(])/gm).sort());
});
