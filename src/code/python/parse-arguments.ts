import type { Argument, CommandLine } from './argparse';

/** Why `argparse` would stop. `index` is that of the word at fault. */
export type ArgumentRefusal =
  | { readonly why: 'unknown flag' | 'flag and value in one' | 'stray value'; readonly index: number }
  | { readonly why: 'needs a value' | 'takes no value'; readonly index: number; readonly argument: Argument }
  | {
      readonly why: 'no choice' | 'wrong type';
      readonly index: number;
      readonly argument: Argument;
      readonly value: string;
    }
  | { readonly why: 'required'; readonly argument: Argument };

/** What a parser makes of some words. */
export interface Parse {
  readonly refusals: readonly ArgumentRefusal[];
  readonly given: ReadonlySet<Argument>;
}

/** The values that each type reads as they are meant. To `bool`, all text but the empty one is true. */
const TYPES = new Map<string | undefined, RegExp>([
  ['int', /^\s*[-+]?[\d_]+\s*$/],
  ['float', /\d|inf|nan/i],
  ['bool', /^(?!(?:false|no|0)$)/i],
]);

function flagNamed(name: string, { flags, allowsShortening }: CommandLine): Argument | undefined {
  const isShortened = (full: string): boolean => allowsShortening && name.length > 2 && full.startsWith(name);
  return flags.find(({ names }) => names.includes(name)) ?? flags.find(({ names }) => names.some(isShortened));
}

/** As for `argparse`, a negative number is a value, and so is a word with a space, unless it starts with a known flag. */
function isFlagOf(line: CommandLine, word: string | undefined): boolean {
  if (word === undefined || !/^-(?![\d.]|$)/.test(word)) return false;
  return !word.includes(' ') || flagNamed(word.split('=', 1)[0], line) !== undefined;
}

/** Goes through a command line as `argparse` would. Unset for forms that are not followed, such as `-xvalue` and `--`. */
export function parseArguments(line: CommandLine, words: readonly string[]): Parse | undefined {
  const refusals: ArgumentRefusal[] = [];
  const given = new Set<Argument>();
  const values: number[] = [];
  const isFlag = (word: string | undefined): boolean => isFlagOf(line, word);
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    const [name] = word.split('=', 1);
    const argument = isFlag(word) ? flagNamed(name, line) : undefined;
    if (word === '--' || (!argument && isFlag(word) && /^-[^-]./.test(name))) return undefined;
    const joined = !isFlag(word) && word.startsWith('--') ? flagNamed(word.split(' ', 1)[0], line) : undefined;
    if (joined) {
      refusals.push({ why: 'flag and value in one', index });
      given.add(joined);
    } else if (!isFlag(word)) values.push(index);
    else if (!argument) {
      if (!line.isTolerant && !['-h', '--help'].includes(name)) refusals.push({ why: 'unknown flag', index });
    } else {
      given.add(argument);
      const at = index;
      const takesNext = (): boolean => index + 1 < words.length && !isFlag(words[index + 1]);
      let value = name === word ? undefined : word.slice(name.length + 1);
      if (argument.takes === 1 && value === undefined && takesNext()) value = words[++index];
      while (argument.takes === 'some' && takesNext()) index++;
      if (argument.takes === 0 && value !== undefined) refusals.push({ why: 'takes no value', index, argument });
      else if (argument.takes === 1 && value === undefined)
        refusals.push({ why: 'needs a value', index: at, argument });
      else if (value !== undefined && argument.choices?.includes(value) === false)
        refusals.push({ why: 'no choice', index, argument, value });
      else if (value !== undefined && TYPES.get(argument.type)?.test(value) === false)
        refusals.push({ why: 'wrong type', index, argument, value });
    }
  }
  const { positionals, flags, isTolerant } = line;
  const isCounted = [...positionals, ...given].every(({ takes }) => takes !== 'some') && !refusals.length;
  if (isCounted && !isTolerant)
    for (const index of values.slice(positionals.length, positionals.length + 1))
      refusals.push({ why: words[index].startsWith('--') ? 'unknown flag' : 'stray value', index });
  const missing = [...flags.filter((flag) => !given.has(flag)), ...(isCounted ? positionals.slice(values.length) : [])];
  for (const argument of missing) if (argument.isRequired) refusals.push({ why: 'required', argument });
  return { refusals, given };
}
