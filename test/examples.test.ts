import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, runHere } from './support';

describe.each(readdirSync(join(REPOSITORY, 'examples')).filter((name) => !name.includes('.')))('%s', (name) => {
  const root = join(REPOSITORY, 'examples', name);
  const bundle = require(join(root, 'bundle.ts')).default;

  test('has no findings, and renders its snapshot', () => {
    expect(bundle.validate()).toEqual([]);
    expect(bundle.render()['databricks.yml']).toMatchSnapshot();
  });

  test('has its output committed, which has no findings as YAML either', async () => {
    for (const [path, text] of Object.entries(bundle.render()))
      expect(readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')).toBe(text);
    expect(await runHere(['validate', root])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});
