// Builds lib/ with tsc, for the types and the tests, and dist/ with esbuild: the library and the report's page.
// It does nothing if both are as this script left them, and were built from the same sources.
const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { buildLibrary } = require('./build-library');
const { buildPage } = require('./build-page');

const root = join(__dirname, '..');
const STAMP = join(root, 'node_modules/.cache/lakeflow-cdk/compiled');
const INPUTS = [
  'src',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
  'scripts/compile.js',
  'scripts/build-library.js',
  'scripts/build-page.js',
];
const OUTPUTS = ['lib', 'dist'];

/** A hash of the names and contents of these files, and of those in these folders. */
function hashOf(paths) {
  const hash = createHash('sha1');
  const add = (path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(join(root, path)).sort()) add(join(path, name));
    else if (stats) hash.update(`${path}\0${stats.size}\0`).update(readFileSync(join(root, path)));
  };
  paths.forEach(add);
  return hash.digest('hex');
}

const sources = hashOf(INPUTS);
const state = () => `${sources} ${hashOf(OUTPUTS)}`;

async function compile() {
  for (const folder of OUTPUTS) rmSync(join(root, folder), { recursive: true, force: true });
  // Types are left to `npm run typecheck`, so that the tests and an install from git need not wait for them.
  const tsc = [require.resolve('typescript/bin/tsc'), '--noCheck'];
  if (spawnSync(process.execPath, tsc, { cwd: root, stdio: 'inherit' }).status !== 0) process.exit(1);
  await buildLibrary(root);
  buildPage(root);
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, state());
}

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== state()) void compile();
