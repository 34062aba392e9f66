import { parseArgs } from 'node:util';
import { UsageError } from '../base/errors';
import { didYouMean } from '../base/suggest';
import { listed, quoted } from '../base/wording';
import type { Arguments, Command, Flag } from './command';

const HELP: Flag = { help: 'Show this help', short: 'h' };
const takesValue = (flag: Flag): boolean => flag.value !== undefined || flag.choices !== undefined;

/** Reads a command's arguments. Throws on anything that the command does not take. */
export function parseCommandLine(name: string, command: Command, argv: readonly string[]): Arguments {
  const flags = new Map(Object.entries({ ...command.flags, help: HELP }));
  const options = Object.fromEntries(
    [...flags].map(([key, flag]) => [
      key,
      { type: takesValue(flag) ? ('string' as const) : ('boolean' as const), ...(flag.short && { short: flag.short }) },
    ]),
  );
  // Unless it is strict, it takes any flag and any number of positionals, so the messages are ours.
  const { tokens, positionals } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
  const seeHelp = `see lakeflow-cdk ${name} --help`;
  const spellings = [...flags.keys()].map((key) => `--${key}`);
  const values = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name: key, rawName, value } = token;
    const flag = flags.get(key);
    if (!flag) throw new UsageError(`${name} has no flag ${rawName}; ${didYouMean(`--${key}`, spellings, seeHelp)}`);
    if (takesValue(flag) && (value === undefined || (!token.inlineValue && value.startsWith('--'))))
      throw new UsageError(`${rawName} needs a value`);
    if (!takesValue(flag) && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    if (flag.choices && !flag.choices.includes(String(value))) {
      throw new UsageError(
        `${rawName} cannot be ${quoted(value)}; ${didYouMean(String(value), flag.choices, `use ${listed(flag.choices, 'or')}`)}`,
      );
    }
    if (values.has(key) && takesValue(flag) && !flag.repeats) throw new UsageError(`${rawName} is given twice`);
    values.set(key, [...(values.get(key) ?? []), value ?? '']);
  }
  if (positionals.length > command.positionals.length && !command.positionals.at(-1)?.endsWith('...'))
    throw new UsageError(`unexpected argument ${quoted(positionals[command.positionals.length])}; ${seeHelp}`);
  return {
    positionals,
    has: (key) => values.has(key),
    one: (key) => values.get(key)?.[0],
    all: (key) => values.get(key) ?? [],
  };
}

/** Rows of a name and a text, with the texts lined up. */
export function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}\n`).join('');
}

/** The text of `lakeflow-cdk <name> --help`. */
export function helpFor(name: string, { summary, positionals, details, flags }: Command): string {
  const rows = Object.entries({ ...flags, help: HELP }).map(([key, flag]) => {
    const value = flag.value ?? flag.choices?.join('|');
    return [`${flag.short ? `-${flag.short},` : '   '} --${key}${value ? ` ${value}` : ''}`, flag.help] as const;
  });
  const usage = ['lakeflow-cdk', name, ...positionals.map((one) => `[${one}]`), '[flags]'].join(' ');
  return `${summary}.\n\nUsage: ${usage}\n\n${details ? `${details}\n\n` : ''}${columns(rows)}`;
}
