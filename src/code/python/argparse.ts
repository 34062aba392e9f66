import type { Python } from './python';
import type { Runs } from './reach';
import type { NameUse } from './uses';

/** One call of `add_argument`. */
export interface Argument {
  /** Its flags, or the name of a positional argument. */
  readonly names: readonly string[];
  readonly line: number;
  /** How many values it takes, or `some` for any `nargs` or an action that we do not know. */
  readonly takes: 0 | 1 | 'some';
  readonly isRequired: boolean;
  /** What converts its value, as it is written: `int`. */
  readonly type?: string;
  /** The values that it allows, where they are plain text. */
  readonly choices?: readonly string[];
}

/** The command line that a script or an entry point accepts. */
export interface CommandLine {
  /** Where it is parsed. */
  readonly line: number;
  readonly flags: readonly Argument[];
  readonly positionals: readonly Argument[];
  /** `parse_known_args` passes over what it does not know. */
  readonly isTolerant: boolean;
  readonly allowsShortening: boolean;
}

const WITHOUT_VALUE = ['store_true', 'store_false', 'store_const', 'append_const', 'count', 'help', 'version'];
const WITH_VALUE = ['store', 'append'];
/** The methods of a parser that leave no doubt about what it accepts. */
const PLAIN_METHODS =
  /^(?:add_argument|add_\w+_group|parse_args|parse_known_args|error|exit|print_\w+|format_\w+|set_defaults)$/;
const PLAIN_SETTINGS = ['prog', 'usage', 'description', 'epilog', 'formatter_class', 'allow_abbrev', 'add_help'];

function argumentOf({ given, line, isGuarded }: NameUse): Argument | undefined {
  const names = given?.positional.flatMap(({ text }) => text ?? []) ?? [];
  if (!given || given.isOpen || !names.length || names.length < given.positional.length) return undefined;
  const setting = (name: string) => given.named.get(name);
  if (/REMAINDER|\.\.\./.test(setting('nargs')?.source ?? '')) return undefined;
  const action = setting('action')?.text ?? setting('action')?.source ?? 'store';
  const isPlain = WITH_VALUE.includes(action) && !setting('nargs');
  const choices = setting('type') && setting('type')?.source !== 'str' ? undefined : setting('choices')?.items;
  const negated = action.endsWith('BooleanOptionalAction') ? names.map((name) => name.replace(/^--/, '--no-')) : [];
  return {
    names: [...names, ...negated],
    line,
    type: setting('type')?.source,
    takes: WITHOUT_VALUE.includes(action) ? 0 : isPlain ? 1 : 'some',
    isRequired: !isGuarded && (names[0].startsWith('-') ? setting('required')?.source === 'True' : isPlain),
    choices: choices?.every(({ text }) => text !== undefined) ? choices.flatMap(({ text }) => text ?? []) : undefined,
  };
}

/** Whether a call is given the real command line. A function's parameter `argv` is taken to be that. */
function readsCommandLine(python: Python, { given, within, line }: NameUse): boolean {
  const [first] = [...(given?.positional ?? []), ...(given?.named.values() ?? [])];
  if (!first || first.source === 'sys.argv[1:]') return true;
  const isLocal = (use: NameUse): boolean => use.role === 'bound' && use.within === within && use.line !== line;
  return within !== undefined && /^(?:argv|args)$/.test(first.source) && !python.uses(first.source).some(isLocal);
}

/** The call of `parse_args` or `parse_known_args` that is sure to run, if there is just one. */
export function parseOf(python: Python, runs: Runs): NameUse | undefined {
  const parses = [...python.calls('parse_args'), ...python.calls('parse_known_args')].filter(runs);
  return parses.length === 1 && readsCommandLine(python, parses[0]) ? parses[0] : undefined;
}

/** Whether the code replaces or trims `sys.argv`, or hands a list of its own to the function that parses. */
function changesArguments(python: Python, parse: NameUse): boolean {
  const isOwn = ({ path, role, member }: NameUse): boolean =>
    path === 'sys.argv' && (role === 'bound' || member !== undefined);
  const callers = parse.within && parse.given?.positional.length ? python.calls(parse.within) : [];
  return (
    python.uses('argv').some(isOwn) ||
    callers.some((call) => !readsCommandLine(python, call)) ||
    python.matches(/argv\[[^\]]{0,20}\] *=[^=]|del sys\.argv/)
  );
}

/** What a file's `argparse` parser accepts. Unset unless all of that is plain to see. */
export function commandLineOf(python: Python, runs: Runs): CommandLine | undefined {
  const parse = python.mentions('ArgumentParser') ? parseOf(python, runs) : undefined;
  if (!parse || changesArguments(python, parse)) return undefined;
  const all = python.calls('ArgumentParser');
  const [made, another] = all.length > 1 ? all.filter(({ within }) => within === parse.within) : all;
  const { assignedTo: parser, given } = made ?? {};
  // `add_more(make()).parse_args()` hands it to code that is not followed.
  if (/\([^)]/.test(parse.path)) return undefined;
  if (another || !parser || !/^\w+$/.test(parser) || !given || given.isOpen) return undefined;
  if ([...given.named.keys()].some((name) => !PLAIN_SETTINGS.includes(name))) return undefined;

  const isOurs = ({ within }: NameUse): boolean => all.length === 1 || within === made.within;
  const isPlain = ({ role, member = '' }: NameUse): boolean =>
    role === 'owner' ? PLAIN_METHODS.test(member) : role === 'bound' || (role === 'returned' && all.length === 1);
  const groups = ['add_argument_group', 'add_mutually_exclusive_group'].flatMap((name) => python.calls(name));
  const holders = new Set([parser, parse.path.split('.')[0], ...groups.map(({ assignedTo }) => assignedTo ?? parser)]);
  if (![...holders].flatMap(python.uses).filter(isOurs).every(isPlain)) return undefined;
  const calls = python.calls('add_argument').filter(isOurs);
  const added = calls.flatMap((call) => argumentOf(call) ?? []);
  if (added.length < calls.length) return undefined;
  return {
    line: parse.line,
    flags: added.filter(({ names }) => names[0].startsWith('-')),
    positionals: added.filter(({ names }) => !names[0].startsWith('-')),
    isTolerant: parse.path.endsWith('parse_known_args'),
    allowsShortening: given.named.get('allow_abbrev')?.source !== 'False',
  };
}
