// What compares or shows paths, with the path functions of Windows. Nothing here touches the disk.
jest.mock('node:path', () => jest.requireActual('node:path').win32);

// These copies of the modules are loaded in the sandbox, and so see the mock.
const { foldersUp, isInside, leadsUp, pathFrom } = require('../../lib/base/files');
const { isOutsideSyncRoot, syncRootOf } = require('../../lib/model/files/sync-root');
const { reaches } = require('../../lib/model/read/walk');

const path = String.raw;

test.each([
  [path`C:\repo\sales`, path`C:\repo\sales`, true],
  [path`C:\repo\sales`, path`C:\repo\sales\a\databricks.yml`, true],
  ['C:\\', path`C:\repo`, true],
  [path`C:\repo\sales`, path`C:\repo\sales-old\databricks.yml`, false],
  [path`C:\repo\sales`, path`D:\repo\sales\databricks.yml`, false],
  [path`\\host\share\repo`, path`\\host\share\repo2\a`, false],
])('%s holds %s: %s', (folder, file, expected) => {
  expect([isInside(folder, file), reaches(folder, file)]).toEqual([expected, expected]);
});

test('a search does not come to the copies of bundles below a folder, but may start among them', () => {
  expect(reaches(path`C:\repo`, path`C:\repo\a\node_modules\b\databricks.yml`)).toBe(false);
  expect(reaches(path`C:\repo`, path`C:\repo\.databricks\databricks.yml`)).toBe(false);
  expect(reaches(path`C:\node_modules\b`, path`C:\node_modules\b\databricks.yml`)).toBe(true);
});

test('paths are written with forward slashes, and a name with two dots does not lead up', () => {
  expect(foldersUp(path`C:\a\b`)).toEqual([path`C:\a\b`, path`C:\a`, 'C:\\']);
  const paths = [path`C:\repo\infra\app.ts`, path`C:\repo\out\..data\a.py`].map((file) =>
    pathFrom(path`C:\repo\out`, file),
  );
  expect(paths).toEqual(['../infra/app.ts', '..data/a.py']);
  expect(paths.map(leadsUp)).toEqual([true, false]);
});

test('a sibling with a longer name is outside the folder that is uploaded', () => {
  const root = path`C:\repo\sales`;
  expect(['../sales-old/a.py', '..data/a.py'].map((file) => isOutsideSyncRoot(file, {}, root))).toEqual([true, false]);
  expect(syncRootOf({ sync: { paths: ['../common'] } }, root)).toBe(path`C:\repo`);
});
