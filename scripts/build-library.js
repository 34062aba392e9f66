// Bundles the library into dist/, since loading hundreds of modules takes longer than a small synth.
//
// What the source loads late, by a `require` of one of its own modules, gets a file of its own. esbuild splits only ES
// modules, and only at `import()`. So each such `require` is an `import()` while it works, and each file is then made
// CommonJS again.
const { mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { build, transformSync } = require('esbuild');
const { licences } = require('./licences');

const ENTRIES = {
  index: 'src/index.ts',
  command: 'src/cli/process.ts',
  app: 'src/project/apps/child.ts',
  'watch-worker': 'src/cli/watch/worker.ts',
};

/** The dependencies that are built in, since each has about a hundred files, of which few are needed. */
const BUILT_IN = ['yaml', 'zod'];

/** esbuild renames a class that refers to itself, or that has a namesake. Messages and users see the public ones. */
const NAMING = `
import * as api from './index';
for (const [name, value] of Object.entries(api))
  if (typeof value === 'function' && value.name !== name) Object.defineProperty(value, 'name', { value: name });`;

const splitAtRequire = {
  name: 'split-at-require',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const text = readFileSync(path, 'utf8').replace(/\brequire\(('(?:\.(?!.*\.json')[^']*|yaml)')\)/g, 'import($1)');
      return { loader: 'ts', contents: /[\\/]src[\\/]index\.ts$/.test(path) ? text + NAMING : text };
    });
  },
};

/** `a, b as c`, as the members of an object: `a, b: c`, or the other way round. */
const members = (names, order) => names.replace(/([\w$]+) as ([\w$]+)/g, order);

/** Names pass between our files as plain values. esbuild's own conversion would put a getter into each call. */
function asCommonJs(text) {
  const linked = text
    .replace(
      /^import \{([^}]*)\} from ("\.\/[^"]+");$/gm,
      (_, names, file) => `const {${members(names, '$1: $2')}} = require(${file});`,
    )
    .replace(/^export \{([^}]*)\};$/m, (_, names) => `module.exports = {${members(names, '$2: $1')}};`)
    .replace(/\bimport\(("\.\/[^"]+")\)/g, 'require($1)');
  const options = { format: 'cjs', platform: 'node', minifyWhitespace: true, lineLimit: 160, banner: '"use strict";' };
  return transformSync(linked, options).code;
}

/** Writes dist/, with a file for each way into the library. */
async function buildLibrary(root) {
  const { dependencies, peerDependencies } = require(join(root, 'package.json'));
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    // Of `yaml`, that takes the ES modules, so that synth loads the writer without the parser.
    platform: 'neutral',
    target: 'node20',
    external: [
      'node:*',
      ...Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUILT_IN.includes(name)),
    ],
    plugins: [splitAtRequire],
    metafile: true,
    write: false,
  });
  mkdirSync(join(root, 'dist'), { recursive: true });
  for (const { path, text } of outputFiles) writeFileSync(path, asCommonJs(text));
  writeFileSync(join(root, 'dist/LICENSES.txt'), `${licences(root, Object.keys(metafile.inputs))}\n`);
}

module.exports = { buildLibrary };
