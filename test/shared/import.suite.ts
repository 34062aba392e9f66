import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseYaml } from '../../src/model/read/yaml/parse-yaml';
import { loadYamlBundle } from '../../src/model/read/yaml-bundle';
import { run } from '../support';
import { typeErrors } from '../support/compiler';
import { deployed, typeScriptIn } from '../support/importing';
import { copyOfBundle, publicBundles, withData } from './data';

const UNPARSABLE = 'datakickstart__datakickstart_dabs__complex_project';

const textOf = (file) => readFileSync(file, 'utf8');
const commentsIn = (file) =>
  parseYaml(textOf(file))
    .comments.map(({ text }) => text.trim().replaceAll('\t', '  '))
    .filter((text) => !text.startsWith('yaml-language-server'));

withData('importing the public bundles', () => {
  const files = [];
  const totals = { constructs: 0, hatched: 0 };

  test.each(publicBundles().filter((name) => name !== UNPARSABLE))(
    '%s synthesizes to what it was, in every target',
    async (name) => {
      const root = copyOfBundle(name);
      const before = deployed(root);
      const { status, stdout } = await run(root, ['import', '--out', 'app']);
      expect([status, stdout.match(/^ {2}\S+: (?:identical.*|\d+ differences?)$/gm)]).toEqual([
        0,
        Object.keys(before).map((target) => `  ${target}: identical`),
      ]);
      const { yamlFiles } = loadYamlBundle(root);
      const code = typeScriptIn(join(root, 'app')).map(textOf).join('');
      expect(yamlFiles.flatMap(commentsIn).filter((comment) => !code.includes(comment))).toEqual([]);
      expect(code).not.toMatch(/^import \{(?:[^}]*?,){9}[^}]*\} from '\./m);
      for (const file of yamlFiles) rmSync(file);
      expect((await run(root, ['synth', 'app/bundle.ts'])).status).toBe(0);
      expect(deployed(root)).toEqual(before);

      files.push(...typeScriptIn(join(root, 'app')));
      const [, jobs, tasks] = /^Imported (\d+) jobs?, (\d+) tasks?/.exec(stdout);
      totals.constructs += Number(jobs) + Number(tasks);
      totals.hatched += new Set(stdout.match(/^ {2}the (?:job|task) \S+:/gm)).size;
    },
  );

  test('all of that code passes tsc --strict', () => {
    expect(files.length).toBeGreaterThan(48);
    expect(typeErrors(files)).toEqual([]);
  });

  test('under 2% of jobs and tasks need an escape hatch', () => {
    process.stderr.write(`${totals.hatched} of ${totals.constructs} jobs and tasks need an escape hatch\n`);
    expect(totals.hatched / totals.constructs).toBeLessThan(0.02);
  });

  test('the one that does not parse is a clear error', async () => {
    expect(await run(copyOfBundle(UNPARSABLE), ['import', '--out', 'app'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('datakickstart_serverless_jobs.yml:20'),
    });
  });
});
