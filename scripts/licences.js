const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

/** The licences of the packages among a build's inputs, which ask to go with each copy. */
function licences(root, inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(root, folder, file), 'utf8').trim()}`;
  });
  return texts.join('\n\n').replaceAll('\r', '');
}

module.exports = { licences };
