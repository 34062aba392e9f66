import { posix } from 'node:path';
import { compareText, groupBy } from '../base/json';
import { Constant, commentLines, eachName, print, type Statement, text } from './code';

const RESERVED = (
  'any arguments as async await break case catch class const continue debugger default delete do else enum eval export exports extends ' +
  'false finally for function if implements import in instanceof interface let module new null package private protected public require ' +
  'return static super switch this throw true try typeof undefined var void while with yield ' +
  'acknowledge api fromThisFile perTarget'
).split(' ');

function identifier(wish: string): string {
  const words =
    wish
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[A-Za-z\d]+/g) ?? [];
  const name = words
    .map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word))
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join('');
  return /^[A-Z]/.test(name) ? name[0].toLowerCase() + name.slice(1) : '';
}

/** Statements, in blocks that a blank line separates, in files that import from each other what they use. */
export class Program {
  private readonly blocks: { readonly file: string; readonly statements: readonly Statement[] }[] = [];

  add(file: string, statements: readonly Statement[]): void {
    if (statements.length) this.blocks.push({ file, statements });
  }

  private nameConstants(fileOf: (file: string) => string): void {
    for (const { file, statements } of this.blocks) {
      for (const { code, constant } of statements) {
        if (constant) constant.file = fileOf(file);
        eachName(code, (name) => void (name instanceof Constant && name.usedIn.add(fileOf(file))));
      }
    }
    const used = this.blocks.flatMap(({ statements }) =>
      statements.flatMap(({ constant }) => (constant?.usedIn.size ? constant : [])),
    );
    const taken = new Set<string>();
    for (const constant of used) {
      const files = [constant.file, ...constant.usedIn];
      const isFree = (name: string): boolean =>
        name !== '' && !RESERVED.includes(name) && files.every((file) => !taken.has(`${file} ${name}`));
      const wishes = constant.wishes.map(identifier);
      let name = wishes.find(isFree);
      for (let count = 2; !name; count++) name = [`${wishes.findLast(Boolean) ?? 'item'}${count}`].find(isFree);
      constant.name = name;
      for (const file of files) taken.add(`${file} ${name}`);
    }
  }

  /** The text of each file. With `single`, everything goes into that one. `extension` ends each relative import. */
  print(extension: string, single?: string): Record<string, string> {
    const fileOf = (file: string): string => single ?? file;
    for (const { statements } of this.blocks) for (const { constant } of statements) constant?.usedIn.clear();
    this.nameConstants(fileOf);
    const files = [...groupBy(this.blocks, ({ file }) => fileOf(file))];
    const texts = files.map(([file, blocks], position) => {
      const specifier = (other: string): string => {
        const path = posix.relative(posix.dirname(file), other).replace(/\.ts$/, extension);
        return text(path.startsWith('../') ? path : `./${path}`);
      };
      const names = new Set<Constant | string>();
      for (const { statements } of blocks)
        for (const { code } of statements) eachName(code, (name) => void names.add(name));
      const foreign = groupBy(
        [...names].filter((name) => typeof name === 'string' || name.file !== file),
        (name) => (typeof name === 'string' ? "'lakeflow-cdk'" : specifier(name.file as string)),
      );
      const imports = [...foreign]
        .sort(([a], [b]) => Number(a.startsWith("'.")) - Number(b.startsWith("'.")) || compareText(a, b))
        .map(([from, all]) => {
          const list = all
            .map((name) => (typeof name === 'string' ? name : (name.name as string)))
            .sort((a, b) => compareText(a.toLowerCase(), b.toLowerCase()))
            .map((name) => (['api', 'List', 'Dictionary'].includes(name) ? `type ${name}` : name));
          const line = `import { ${list.join(', ')} } from ${from};\n`;
          return line.length <= 121
            ? line
            : `import {\n${list.map((name) => `  ${name},\n`).join('')}} from ${from};\n`;
        });
      // The last file is the app, which loads the others for their constructs.
      if (position === files.length - 1)
        imports.push(...files.slice(1, -1).map(([other]) => `import ${specifier(other)};\n`));
      const body = blocks.map(({ statements }) =>
        statements.map((statement) => printStatement(statement, file)).join(''),
      );
      return [file, [imports.join(''), ...body].join('\n')];
    });
    return Object.fromEntries(texts);
  }
}

function printStatement({ code, constant, comment }: Statement, file: string): string {
  const isExported = [...(constant?.usedIn ?? [])].some((other) => other !== file);
  const head = constant?.usedIn.size ? `${isExported ? 'export ' : ''}const ${constant.name} = ` : '';
  return `${commentLines(comment)}${head}${print(code, '', head.length)};\n`;
}
