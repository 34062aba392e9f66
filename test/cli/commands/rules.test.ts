import { CATALOGUE } from '../../../src/rules/catalogue';
import { runHere } from '../../support';

const rules = (...args) => runHere(['rules', ...args]);
const listedBy = async (...args) => JSON.parse((await rules(...args, '--format', 'json')).stdout).rules;
const idsOf = (list) => list.map(({ id }) => id);

test('the list gives the severity of each rule, and when it strikes', async () => {
  const { stdout } = await rules();
  expect(stdout).toMatch(/^ {2}invalid-cron +error +deploy +Quartz refuses/m);
  expect(stdout.match(/^ {2}\S+/gm)).toHaveLength(CATALOGUE.size);
});

test('an id explains its rule alone, even if other ids hold it', async () => {
  expect((await rules('cron-never-fires')).stdout).toMatch(/\nStrikes: never visibly\n$/);
  expect(idsOf(await listedBy('invalid-path'))).toEqual(['invalid-path']);
  expect(idsOf(await listedBy('wheel-not-built'))).toEqual(['wheel-not-built']);
});

test('JSON has all that is known of a rule', async () => {
  expect(await listedBy('yaml-syntax')).toEqual([
    {
      id: 'yaml-syntax',
      subject: expect.stringContaining('YAML'),
      severity: 'error',
      strikes: 'validate',
      acknowledgeable: false,
      summary: 'A file is not YAML that the CLI can load.',
      fix: 'Correct the line.',
      source: expect.stringContaining('CLI'),
    },
  ]);
  expect(await listedBy('too-many-tags')).toMatchObject([{ acknowledgeable: true }]);
  expect(await listedBy('no-timeout')).toMatchObject([{ fix: expect.stringContaining('`timeout_seconds`') }]);
});

test.each([
  ['id', 'never-fires', 'cron-never-fires'],
  ['subject', 'OPT-IN', 'no-timeout'],
  ['summary', 'february', 'cron-never-fires'],
])('a word is looked for in the %s, in any letter case', async (_, word, id) => {
  const { stdout } = await rules(word);
  expect(stdout).toContain(`  ${id}  `);
  expect(stdout).not.toContain('yaml-syntax');
});

test('--strikes divides the rules, and narrows a word', async () => {
  const parts = await Promise.all(['validate', 'deploy', 'run', 'never'].map((when) => listedBy('--strikes', when)));
  expect(idsOf(parts.flat()).sort()).toEqual([...CATALOGUE.keys()].sort());
  const found = idsOf(await listedBy('cron', '--strikes', 'deploy'));
  expect(found).toContain('invalid-cron');
  expect(found).not.toContain('cron-never-fires');
});

test.each([
  [['zebra'], "there is no rule 'zebra', and none mentions it; run lakeflow-cdk rules for the list"],
  [['invalid-corn', '--format', 'json'], "did you mean 'invalid-cron'?"],
  [['invalid-cron', '--strikes', 'run'], "no rule for 'invalid-cron' fits --strikes run"],
  [['--strikes', 'deplyo'], "did you mean 'deploy'?"],
])('%j says why there is nothing to print', async (args, message) => {
  expect(await rules(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
