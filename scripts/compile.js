// Builds lib/: the library with tsc, and the report's page as one script and one style sheet.
const { spawnSync } = require('node:child_process');
const { join } = require('node:path');
const { buildPage } = require('./build-page');

const root = join(__dirname, '..');
const { status } = spawnSync(process.execPath, [require.resolve('typescript/bin/tsc')], {
  cwd: root,
  stdio: 'inherit',
});
if (status !== 0) process.exit(1);
buildPage(root);
