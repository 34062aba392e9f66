// Jest's transform. A file of src/ stands for its module in lib/, which each worker loads once. Other TypeScript, such
// as the tests and the report's page, only loses its types.
const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { join, sep } = require('node:path');
const { transformSync, version } = require('esbuild');

const OWN_TEXT = readFileSync(__filename);
const [SOURCE, PAGE, LIB] = ['src', 'src/report/page', 'lib'].map((path) => join(__dirname, '../..', path) + sep);

function compiled(file) {
  const built = LIB + file.slice(SOURCE.length).replace(/\.ts$/, '.js');
  return { code: `module.exports = globalThis.requireOnce(${JSON.stringify(built)});` };
}

const stripped = (text, file) =>
  transformSync(text, {
    sourcefile: file,
    loader: file.endsWith('x') ? 'tsx' : 'ts',
    format: 'cjs',
    target: 'node20',
    supported: { 'dynamic-import': false },
    tsconfigRaw: { compilerOptions: { alwaysStrict: true, jsx: 'react-jsx', jsxImportSource: 'preact' } },
    // Findings name the user's line, which they take from a stack.
    sourcemap: 'external',
    sourcesContent: false,
  });

module.exports = {
  getCacheKey: (text, file, { instrument }) =>
    createHash('sha1').update(OWN_TEXT).update([version, instrument, file, text].join('\0')).digest('hex'),

  process: (text, file) => (file.startsWith(SOURCE) && !file.startsWith(PAGE) ? compiled(file) : stripped(text, file)),
};
