import { join, posix } from 'node:path';
import { disk, foldersUp, startOf } from '../../base/files';
import { compareText, groupBy } from '../../base/json';
import {
  type Code,
  type CodeBlock,
  type CodeStatement,
  Constant,
  commentLines,
  mapParts,
  namesInside,
  print,
  text,
} from './code';
import { Names, wishesFor } from './names';

/** A file that needs more names than this from another imports that one as a whole. */
const MOST_NAMES = 8;
const TYPES = ['api', 'Dictionary', 'List', 'Value'];
const LIBRARY = "'lakeflow-cdk'";

/** The constants and the library's names that some blocks use. */
function namesIn(blocks: readonly CodeBlock[]): (Constant | string)[] {
  const all = blocks.flatMap(({ statements }) => statements.flatMap(({ code, type = '' }) => [code, type]));
  return [...new Set(all.flatMap(namesInside))];
}

/** Names the constants that are used, in the order of their declarations, after any that is `given` from outside. */
function nameConstants(files: ReadonlyMap<string, readonly CodeBlock[]>, given: readonly Constant[] = []): Names {
  const names = new Names();
  for (const constant of given) names.give(constant, [...files.keys()]);
  const declared = [...files].flatMap(([file, blocks]) =>
    blocks.flatMap(({ statements }) => statements.flatMap(({ constant }) => (constant ? { constant, file } : []))),
  );
  for (const { constant, file } of declared) Object.assign(constant, { file }).usedIn.clear();
  for (const [file, blocks] of files)
    for (const name of namesIn(blocks)) if (name instanceof Constant) name.usedIn.add(file);
  for (const { constant, file } of declared) if (constant.usedIn.size) names.give(constant, [file, ...constant.usedIn]);
  return names;
}

function importLine(names: readonly string[], from: string, types = TYPES): string {
  const list = names
    .toSorted((a, b) => compareText(a.toLowerCase(), b.toLowerCase()))
    .map((name) => (types.includes(name) ? `type ${name}` : name));
  const line = `import { ${list.join(', ')} } from ${from};\n`;
  return line.length <= 121 ? line : `import {\n${list.map((name) => `  ${name},\n`).join('')}} from ${from};\n`;
}

function libraryImport(names: readonly (Constant | string)[], types: readonly string[] = []): string {
  const own = [...names.filter((name) => typeof name === 'string'), ...types];
  return own.length ? importLine(own, LIBRARY, [...TYPES, ...types]) : '';
}

function printStatement({ code, constant, type, comment, footnote }: CodeStatement, indent: string): string {
  const isExported = [...(constant?.usedIn ?? [])].some((other) => other !== constant?.file);
  const name = `${constant?.name}${type ? `: ${print(type)}` : ''}`;
  const head = constant?.usedIn.size ? `${isExported ? 'export ' : ''}const ${name} = ` : '';
  return `${commentLines(comment, indent)}${indent}${head}${print(code, indent, head.length)};\n${commentLines(footnote, indent)}`;
}

/** Blocks with a blank line between them, and wherever a comment would otherwise touch a statement that it is not about. */
function printBlocks(blocks: readonly CodeBlock[], indent = '', change = (code: Code): Code => code): string {
  const printBlock = ({ statements }: CodeBlock): string[] =>
    statements.map((statement, index) => {
      const hasGap = index > 0 && (statement.comment || statements[index - 1].footnote);
      return (hasGap ? '\n' : '') + printStatement({ ...statement, code: change(statement.code) }, indent);
    });
  return blocks.map((block) => printBlock(block).join('')).join('\n');
}

/** What a relative import ends in, in a file in this folder: `.js` in an ES module project, and otherwise nothing. */
export function importExtensionIn(folder: string): string {
  const manifest = foldersUp(folder)
    .map((one) => join(one, 'package.json'))
    .find(disk.kindOf);
  return manifest && /"type"\s*:\s*"module"/.test(startOf(disk, manifest)) ? '.js' : '';
}

/** The relative path of a TypeScript file as the string of an import, which ends in `extension`. */
export function specifier(relativePath: string, extension: string): string {
  const path = relativePath.replace(/\.ts$/, extension);
  return text(path.startsWith('../') ? path : `./${path}`);
}

/** One file, which imports what it uses and then `loaded`, for their constructs alone. */
function printFile(
  file: string,
  blocks: readonly CodeBlock[],
  loaded: string[],
  names: Names,
  extension: string,
): string {
  const specifierOf = (other: string): string => specifier(posix.relative(posix.dirname(file), other), extension);
  const used = namesIn(blocks);
  const foreign = used.filter((name): name is Constant => name instanceof Constant && name.file !== file);
  const wholes = new Map<string | undefined, Constant>();
  const imports = [...groupBy(foreign, (name) => name.file as string)]
    .map(([other, constants]) => ({ other, constants, from: specifierOf(other) }))
    .sort((a, b) => compareText(a.from, b.from))
    .map(({ other, constants, from }) => {
      const list = constants.map(({ name }) => name as string);
      if (list.length <= MOST_NAMES) return importLine(list, from);
      const whole = new Constant(wishesFor(posix.basename(other, '.ts'), 'file'));
      names.give(whole, [file]);
      wholes.set(other, whole);
      return `import * as ${whole.name} from ${from};\n`;
    });
  const qualified = (code: Code): Code => {
    const whole = code instanceof Constant && wholes.get(code.file);
    return whole ? { join: [whole, '.', code] } : mapParts(code, qualified);
  };
  const loads = loaded.map((other) => `import ${specifierOf(other)};\n`);
  const body = printBlocks(blocks, '', wholes.size ? qualified : undefined);
  return `${[libraryImport(used), ...imports, ...loads].join('')}\n${body}`;
}

/**
 * The text of each file, which imports what it uses from the others. The first is the base and the last is the app,
 * which loads the rest. `extension` ends each relative import.
 */
export function printProgram(blocks: readonly CodeBlock[], extension: string): Record<string, string> {
  const files = groupBy(blocks, ({ file }) => file);
  const names = nameConstants(files);
  const paths = [...files.keys()];
  return Object.fromEntries(
    [...files].map(([file, own]) => [
      file,
      printFile(file, own, file === paths.at(-1) ? paths.slice(1, -1) : [], names, extension),
    ]),
  );
}

/** Blocks for a place in which `given` is declared already, and their import, which also has `types`. */
export function printPart(
  blocks: readonly CodeBlock[],
  given: Constant,
  { indent = '', types = [] }: { readonly indent?: string; readonly types?: readonly string[] } = {},
): { imports: string; body: string } {
  nameConstants(new Map([['', blocks]]), [given]);
  return { imports: libraryImport(namesIn(blocks), types), body: printBlocks(blocks, indent) };
}
