import { ROOT_FILE } from './inputs';

const depthOf = (line) => line.search(/\S|$/);

const reads = (line, text) => (text.endsWith('...') ? line.trim().startsWith(text.slice(0, -3)) : line.trim() === text);

/** The indexes of the lines that are nested under the one at `index`. */
function under(lines, index) {
  const end = lines.findIndex((line, at) => at > index && depthOf(line) <= depthOf(lines[index]));
  return [...lines.keys()].slice(index + 1, end < 0 ? undefined : end);
}

const withText = (lines, among, text) => among.filter((index) => reads(lines[index], text));

function outermost(lines, among) {
  const least = Math.min(...among.map((index) => depthOf(lines[index])));
  return among.filter((index) => depthOf(lines[index]) === least);
}

function descend(lines, among, [text, ...inner]) {
  const found = outermost(lines, withText(lines, among, text));
  return inner.length ? found.flatMap((index) => descend(lines, under(lines, index), inner)) : found;
}

/**
 * The file and line that a place names. It throws unless exactly one line fits.
 *
 * - `timezone_id: utc` is the line of the root file that reads so, apart from its indentation.
 * - `name: é...` is the line that starts so.
 * - `targets: > trigger:` is the outermost `trigger:` under the outermost `targets:`.
 * - `r.yml > j:` is the line `j:` in another file.
 */
export function locate(place, texts) {
  const steps = place.split(' > ');
  const file = steps[0] in texts ? steps.shift() : ROOT_FILE;
  const lines = texts[file].split('\n');
  const all = [...lines.keys()];
  const found = steps.length > 1 ? descend(lines, all, steps) : withText(lines, all, steps[0]);
  if (found.length !== 1) throw new Error(`'${place}' fits ${found.length} lines of ${file}:\n${texts[file]}`);
  return { file, line: found[0] + 1 };
}
