const { mkdirSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { buildSync } = require('esbuild');
const { licences } = require('./licences');

/** Bundles src/report/page into dist/page. It fails if the page imports anything of Node's. */
function buildPage(root) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: ['src/report/page/main.tsx', 'src/report/page/main.css'],
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    legalComments: 'none',
    target: 'es2022',
    metafile: true,
    write: false,
  });
  // A browser reads every line end as a line feed, and the script has to match its hash.
  const notice = `/*! This page holds these packages.\n\n${licences(root, Object.keys(metafile.inputs))}\n*/\n`;
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.endsWith('.js') ? text + notice : text);
  }
}

module.exports = { buildPage };
