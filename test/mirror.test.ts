// test/X/Y.test.ts tests src/X/Y.ts or the folder src/X/Y, and so does test/X/Y.aspect.test.ts.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { REPOSITORY } from './support';

/** The tests of no one source file. */
const APART = ['architecture', 'conformance', 'docs', 'examples', 'mirror', 'release'];
const MOST_FILES = 20;

const TESTS = join(REPOSITORY, 'test');
const files = readdirSync(TESTS, { recursive: true })
  .filter((path) => statSync(join(TESTS, path)).isFile())
  .map((path) => path.replaceAll('\\', '/'));

function hasSource(path) {
  const top = path.startsWith('scripts/') ? '' : 'src';
  const subject = join(REPOSITORY, top, dirname(path), basename(path).split('.')[0]);
  return ['', '.ts', '.tsx', '.js'].some((ending) => existsSync(subject + ending));
}

test('each test file is named after the source file or folder that it tests', () => {
  const mirrored = files.filter((path) => /\.test\.tsx?$/.test(path) && !APART.includes(path.split(/[./]/)[0]));
  expect(mirrored.length).toBeGreaterThan(0);
  expect(mirrored.filter((path) => !hasSource(path))).toEqual([]);
});

test(`no folder has more than ${MOST_FILES} files side by side`, () => {
  const folders = files.map((path) => dirname(path));
  const crowded = [...new Set(folders)].filter((one) => folders.filter((other) => other === one).length > MOST_FILES);
  expect(crowded).toEqual([]);
});
