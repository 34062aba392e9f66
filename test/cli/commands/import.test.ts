import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { job, nb } from '../../rules/cases';
import { folder, run, writeFiles } from '../../support';

describe('the command', () => {
  test('keeps what the CLI drops as a TODO, and lists it', async () => {
    const root = folder({
      'databricks.yml': job({ timeout_seconds: '1h', tasks: [nb('a'), nb('b', { depends_on: ['a'] })] }),
    });
    expect((await run(root, ['import', '--out', '.'])).stdout).toMatch(/Not imported.*\n.*`depends_on`.*\n.*'1h'/);
    expect(
      readFileSync(join(root, 'bundle.ts'), 'utf8').match(
        /(?<=TODO: the CLI drops this, from databricks.yml:\d+: ).*/g,
      ),
    ).toEqual(['timeout_seconds: "1h"', 'item 0: "a"']);
  });

  const triggers = [
    { table_update: { table_names: ['a.b.c'] } },
    { schedule: { quartz_cron_expression: '0 6 * * *', timezone_id: 'UTC' } },
  ];
  const files = {
    'databricks.yaml': {
      bundle: { name: 'b' },
      include: ['r.yml'],
      targets: { dev: { mode: 'development' }, prod: {} },
    },
    'r.yml': `resources:\n  jobs:\n    j: ${JSON.stringify({ name: 'j', triggers, tasks: [nb('a', { newer: 1 })] })}\n    # lakeflow-cdk acknowledge job-without-tasks: a placeholder\n    idle: {name: idle}\n`,
  };

  test('imports a bundle with mistakes, proves the result, and its next steps work', async () => {
    const root = folder(files);
    const { status, stdout, stderr } = await run(root, ['import', '--out', '.']);
    expect([status, stdout]).toMatchSnapshot();
    expect(stderr).toContain('error invalid-cron');
    expect(readFileSync(join(root, 'bundle.ts'), 'utf8').match(/^acknowledge.*/gm)).toEqual([
      "acknowledge(j, 'invalid-cron', 'TODO: imported with this mistake; fix it, then remove this line');",
      "acknowledge(idle, 'job-without-tasks', 'a placeholder');",
    ]);
    expect(readFileSync(join(root, 'r.yml'), 'utf8')).toBe(files['r.yml']);
    rmSync(join(root, 'databricks.yaml'));
    expect((await run(root, ['synth', '--force'])).status).toBe(0);
  });

  test('refuses to overwrite, and writes nothing for a file that does not parse', async () => {
    const root = folder({ ...files, 'out/bundle.ts': 'mine' });
    expect(await run(root, ['import', '--out', 'out'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('out/bundle.ts exists already'),
    });
    expect(await run(writeFiles(root, { 'r.yml': 'a: [' }), ['import', '--out', 'other'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('yaml-syntax'),
    });
    expect([readdirSync(root).sort(), readFileSync(join(root, 'out/bundle.ts'), 'utf8')]).toEqual([
      ['databricks.yaml', 'out', 'r.yml'],
      'mine',
    ]);
  });

  test('says so, and fails, where the app cannot be the same', async () => {
    const root = folder({ 'databricks.yml': job({}, { targets: { a: {}, b: { bundle: { name: 'other' } } } }) });
    expect(await run(root, ['import', '--out', '.'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/a: identical\n {2}b: \d+ differences\n.*bundle\.name: 'b', was 'other'/),
    });
  });
});
