const { mkdirSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { buildSync } = require('esbuild');

/** The licences of the bundled packages, which ask to go with each copy. */
function licences(root, inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(root, folder, file), 'utf8').trim()}`;
  });
  // A browser reads every line end as a line feed, and the script has to match its hash.
  return `/*! This page holds these packages.\n\n${texts.join('\n\n')}\n*/\n`.replaceAll('\r', '');
}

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
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.endsWith('.js') ? text + licences(root, Object.keys(metafile.inputs)) : text);
  }
}

module.exports = { buildPage };
