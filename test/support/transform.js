// Jest's transform. It only strips the types, which `npm run typecheck` checks.
const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { transformSync, version } = require('esbuild');

const OWN_TEXT = readFileSync(__filename);

module.exports = {
  getCacheKey: (text, file, { instrument }) =>
    createHash('sha1').update(OWN_TEXT).update([version, instrument, file, text].join('\0')).digest('hex'),

  process: (text, file) =>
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
    }),
};
