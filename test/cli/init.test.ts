import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownSpec } from '../../src/cli/own-spec';
import { folder, run } from '../support';

test('a new project is up to date, has no findings, and keeps the files that were there', () => {
  const root = folder({ 'package.json': '{}' });
  expect(run(root, ['init', '--name', 'shop']).stdout).toMatch(
    /kept package.json\n\nNext:\n {2}npm install --save-dev /,
  );
  expect(readFileSync(join(root, 'package.json'), 'utf8')).toBe('{}');
  expect(run(root, ['synth', '--check', '--strict'])).toEqual({ status: 0, stdout: 'up to date\n', stderr: '' });
  expect(readFileSync(join(root, '.github/workflows/bundle.yml'), 'utf8')).toMatch(
    /synth --check\n.*setup-cli@v\d+\.\d+\.\d+\n.*bundle validate --strict/s,
  );
});

test.each(['bundle.ts', 'databricks.yaml', 'src/hello.py'])('with %s in the way, nothing is written', (path) => {
  const root = folder({ [path]: 'mine' });
  expect(run(root, ['init'])).toMatchObject({ status: 1, stderr: expect.stringContaining(`${path} exists already`) });
  expect(readdirSync(root)).toHaveLength(1);
});

test.each([
  ['git+https://example.com/x.git#v1', () => 'git+https://example.com/x.git#v1'],
  ['file:vendor/x.tgz', (root) => `file:${root}/vendor/x.tgz`],
  ['file:gone.tgz', (root) => `file:${root}/node_modules/lakeflow-cdk`],
  [undefined, (root) => `file:${root}/node_modules/lakeflow-cdk`],
])('a copy that was installed from %s is depended on in the same way', (spec, expected) => {
  const root = folder({
    'package.json': JSON.stringify({ devDependencies: { 'lakeflow-cdk': spec } }),
    'vendor/x.tgz': '',
  });
  expect(ownSpec(join(root, 'node_modules/lakeflow-cdk'))).toBe(expected(root));
});
