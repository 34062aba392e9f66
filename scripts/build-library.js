// Bundles the library into dist/, since loading hundreds of modules takes longer than a small synth.
const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { buildSync } = require('esbuild');

/** Writes dist/library.js, and a small script for each way into it. lib/ has to be there. */
function buildLibrary(root) {
  buildSync({
    absWorkingDir: root,
    entryPoints: ['src/shipped.ts'],
    outfile: 'dist/library.js',
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
  });
  const write = (name, ...lines) => writeFileSync(join(root, 'dist', name), `${lines.join('\n')}\n`);
  // An ES module can import only the names that Node finds in the text.
  const names = Object.keys(require(join(root, 'lib/index.js')));
  write(
    'index.js',
    "const api = require('./library').api();",
    "Object.defineProperty(exports, '__esModule', { value: true });",
    ...names.map((name) => `exports.${name} = api.${name};`),
  );
  write('app.js', "require('./library').app().runAppProcess();");
  write('watch-worker.js', "require('./library').worker().runWorker();");
}

module.exports = { buildLibrary };
