import type { Constant } from './code';

const KEYWORDS =
  'any arguments as async await break case catch class const continue debugger default delete do else enum eval export extends ' +
  'false finally for function if implements import in instanceof interface let new null package private protected public ' +
  'return static super switch this throw true try typeof undefined var void while with yield';
/** The parameters of the function that Node or jiti wraps a module in. */
const LOADER = 'exports require module jitiImport jitiESMResolve';
/** The globals that the rest of an app is likely to use. */
const GLOBALS = 'console global globalThis process';
const LIBRARY = 'acknowledge api fromThisFile perTarget';
const RESERVED = new Set([KEYWORDS, LOADER, GLOBALS, LIBRARY].join(' ').split(' '));

/** The name in camelCase that a text gives. It is empty if it would not start with a letter. */
export function identifier(wish: string): string {
  const words =
    wish
      .normalize('NFKD')
      .replace(/\p{M}|(?<=[a-z])_(?=s(?:_|$))/gu, '')
      .match(/[A-Za-z\d]+/g) ?? [];
  const name = words
    .map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word))
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join('');
  return /^[A-Z]/.test(name) ? name[0].toLowerCase() + name.slice(1) : '';
}

const MOST_SHARED_WORDS = 20;
const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{M}\d]+|(?<=[a-z\d])(?=[A-Z])/u).filter(Boolean);

/** Two texts as one wish for a name, in which the words that end the first and start the second come once. */
export function phrase(first: string, second: string): string {
  const [head, tail] = [wordsOf(first), wordsOf(second)];
  const spell = (words: readonly string[]): string => words.join(' ').toLowerCase();
  let shared = Math.min(head.length, tail.length, MOST_SHARED_WORDS);
  while (shared && spell(head.slice(-shared)) !== spell(tail.slice(0, shared))) shared--;
  return shared ? [first, ...tail.slice(shared)].join(' ') : `${first} ${second}`;
}

/** The wishes for something with a key: that alone, then with each noun after it, then with the first noun before it. */
export function wishesFor(key: string, ...nouns: string[]): string[] {
  return [key, ...nouns.map((noun) => phrase(key, noun)), ...(identifier(key) ? [] : [phrase(nouns[0], key)])];
}

/** Gives each constant a name that is free in every file that has it. */
export class Names {
  private readonly taken = new Set<string>();
  /** The last number given to each stem, so that a thousand of one name do not each count from 2. */
  private readonly counts = new Map<string, number>();

  give(constant: Constant, files: readonly string[]): void {
    const isFree = (name: string): boolean =>
      !RESERVED.has(name) && files.every((file) => !this.taken.has(`${file} ${name}`));
    const wishes = constant.wishes.map(identifier).filter(Boolean);
    const stem = wishes[0] ?? 'item';
    let name = wishes.find(isFree);
    while (!name) {
      const count = (this.counts.get(`${files[0]} ${stem}`) ?? 1) + 1;
      this.counts.set(`${files[0]} ${stem}`, count);
      name = [`${stem}${/\d$/.test(stem) ? '_' : ''}${count}`].find(isFree);
    }
    constant.name = name;
    for (const file of files) this.taken.add(`${file} ${name}`);
  }
}
