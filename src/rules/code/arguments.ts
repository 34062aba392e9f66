import { asList, entriesOf, get, isMap, type Path } from '../../base/json';
import { isSameWord, nearest } from '../../base/suggest';
import { counted, listed, quoted } from '../../base/wording';
import { type ArgumentRefusal, type CommandLine, parseArguments } from '../../code/python/command-line';
import { droppedKeys } from '../../model/origins';
import { isKnownText, pureReference } from '../../model/references';
import { runValueStep } from '../../schema/run-values';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { usesIn } from '../parameters/run-value-uses';
import { causeParameterOf } from '../triggers/companion-of';
import { named, onCode, reportAt, sureUses, type TracedCode, toReport } from './in-code';
import { jobParametersOf } from './supplied';

/** One word of a task's command line. */
interface CommandWord {
  readonly text: string;
  readonly at: Path;
  /** The job parameter that it comes from, if the task does not ask for it. */
  readonly pushedDown?: string;
}

/** The command line of a script or a wheel. Unset if a reference hides some of it. */
function wordsOf(context: TaskContext): CommandWord[] | undefined {
  const { task, job } = context;
  const kind = task.python_wheel_task ? 'python_wheel_task' : 'spark_python_task';
  const [parameters, keywords] = [task[kind]?.parameters, task.python_wheel_task?.named_parameters];
  if ([parameters, keywords].some(pureReference) || droppedKeys(task[kind] ?? {}).length) return undefined;
  if (parameters?.length && isMap(keywords)) return undefined; // That has a finding of its own.
  if (parameters?.length || kind === 'spark_python_task')
    return asList(parameters).map((text, index) => ({ text: String(text), at: [kind, 'parameters', index] }));
  if (!jobParametersOf(context)) return undefined;
  const shared = asList(job.parameters).filter(({ name = '' }) => get(keywords, name) === undefined);
  return [
    ...entriesOf(keywords).map(([name, value]) => ({
      text: `--${name}=${value}`,
      at: [kind, 'named_parameters', name],
    })),
    ...shared.map(({ name, default: value }) => ({ text: `--${name}=${value}`, at: [kind], pushedDown: name })),
  ];
}

const isPlain = (text: string): boolean => isKnownText(text) && !text.includes('{{');

function unknownFlag({ text, pushedDown }: CommandWord, { flags }: CommandLine): [problem: string, hint: string] {
  const [flag] = text.split('=', 1);
  const names = flags.flatMap((one) => one.names);
  const meant = flag.length > '--ab'.length ? nearest(flag, names) : undefined;
  const otherwise = pushedDown
    ? 'add it to the parser, call parse_known_args, or give the task a list of `parameters`'
    : 'add it to the parser, or leave it out';
  const why = pushedDown ? ', which it is given since every job parameter is passed on to a wheel' : '';
  return [`has no flag ${flag}${why}`, meant ? `did you mean ${meant}? Or ${otherwise}` : otherwise];
}

/** The job parameter that has the name of a flag. */
const parameterLike = (flag: string, { job }: TaskContext): string | undefined =>
  asList(job.parameters).find((one) => isSameWord(one.name ?? '', flag))?.name;

function missing(name: string, context: TaskContext): [problem: string, hint: string] {
  const parameter = parameterLike(name, context);
  const hint = parameter
    ? `job parameters are not passed on to a list, so add ${quoted(name)} and '{{job.parameters.${runValueStep(parameter)}}}' to it`
    : 'pass it';
  return [`requires ${name}, which the task does not pass`, hint];
}

/** What is wrong and what to do. Unset if it is not sure, or has a finding of its own. */
function describe(
  refusal: ArgumentRefusal,
  words: readonly CommandWord[],
  line: CommandLine,
  context: TaskContext,
): [problem: string, hint?: string] | undefined {
  if (refusal.why === 'required') {
    const [name] = refusal.argument.names;
    const mayBeHidden = words.some(({ text }, index) => pureReference(text) && !words[index - 1]?.text.startsWith('-'));
    const mayBePushed = words.every(({ at }) => at[1] !== 'parameters') && context.task.python_wheel_task;
    const isPushed =
      mayBePushed && jobParametersOf(context)?.some((one) => refusal.argument.names.includes(`--${one}`));
    return mayBeHidden || isPushed ? undefined : missing(refusal.argument.names.at(-1) ?? name, context);
  }
  if ('value' in refusal && !isPlain(refusal.value)) return undefined;
  const word = words[refusal.index];
  const [flag] = word.text.split(/[= ]/, 1);
  switch (refusal.why) {
    case 'unknown flag': {
      const isReported =
        word.text.startsWith('---') || (word.pushedDown && word.pushedDown === causeParameterOf(context));
      return isPlain(flag) && !isReported ? unknownFlag(word, line) : undefined;
    }
    case 'flag and value in one':
      return [
        `is given ${quoted(word.text)} as one word`,
        `make it two items, or write ${flag}=${word.text.slice(flag.length).trim()}`,
      ];
    case 'stray value':
      return isPlain(word.text)
        ? [`has no place for the value ${quoted(word.text)}`, 'put its flag in front of it']
        : undefined;
    case 'needs a value':
      return [`needs a value after ${flag}`, 'add it as the next item'];
    case 'takes no value':
      return [
        `takes no value for ${flag}, but is given ${quoted(word.text)}`,
        'let it take a value, or pass the bare flag in a list of `parameters`',
      ];
    case 'wrong type': {
      const { type, names } = refusal.argument;
      return type === 'bool'
        ? [`reads ${quoted(refusal.value)} for ${names[0]} as True, as type=bool does with any text`]
        : [`cannot read ${quoted(refusal.value)} for ${names[0]} as ${type}`, 'pass a number'];
    }
    default:
      return [
        `does not allow ${quoted(refusal.value)} for ${refusal.argument.names[0]}`,
        `pass ${listed(refusal.argument.choices ?? [], 'or')}`,
      ];
  }
}

/** Reports each flag that keeps its default although a job parameter has its name. */
function checkDefaults(context: TaskContext, { at }: TracedCode, flags: CommandLine['flags']): void {
  for (const { names, place } of flags) {
    const flag = names.at(-1) ?? '';
    const name = parameterLike(flag, context);
    if (!name || usesIn(context.job).some(({ steps }) => steps[1] === 'parameters' && steps[2] === name)) continue;
    const message = `the parser in ${named(context, place.file)} keeps its default for ${flag}, since the job parameter ${quoted(name)} is not passed on to a list`;
    const hint = `add ${quoted(flag)} and '{{job.parameters.${runValueStep(name)}}}' to the task's \`parameters\``;
    context.report(message, { code: place, rule: 'argument-keeps-default', at, hint });
  }
}

function checkParser(context: TaskContext, code: TracedCode, words: readonly CommandWord[]): void {
  const { commandLines, parameters } = code.facts;
  const line = commandLines.findLast(({ isCertain }) => isCertain);
  const texts = words.map(({ text }) => text);
  const parse = line && parseArguments(line, texts);
  if (!parse) return;
  // A flag that is misspelt is also missing.
  const { refusals } = parse;
  const isMisspelt = refusals.some(({ why }) => why === 'unknown flag') || texts.some((text) => text.startsWith('---'));
  for (const refusal of refusals.filter(({ why }) => why !== 'required' || !isMisspelt)) {
    const [problem, hint] = describe(refusal, words, line, context) ?? [];
    const at = 'index' in refusal ? words[refusal.index].at : code.at;
    const { place } = 'argument' in refusal ? refusal.argument : line;
    const isMisread = refusal.why === 'wrong type' && refusal.argument.type === 'bool';
    const rule = isMisread ? 'argument-always-true' : 'argument-mismatch';
    if (problem)
      context.report(`the parser in ${named(context, place.file)} ${problem}`, { code: place, hint, rule, at });
  }
  const isList = context.task.spark_python_task || words.some((word) => word.at[1] === 'parameters');
  if (isList && !refusals.length && !parameters.length && !texts.some(pureReference))
    checkDefaults(
      context,
      code,
      line.flags.filter((one) => !parse.given.has(one) && one.takes === 1),
    );
}

/** Reports `sys.argv[n]` past the end of the command line. */
function checkPositions(context: TaskContext, { facts, at }: TracedCode, count: number): void {
  const given = count ? counted(count, 'parameter') : 'no parameters';
  const hint = "add it to the task's `parameters`; job parameters are not passed on to a list";
  for (const past of toReport(context, sureUses(facts, 'pastArguments')))
    reportAt(context, past.place, `reads ${past.shown}, but is given ${given}`, { at, hint });
}

function checkSignature(context: TaskContext, { facts, entry, at }: TracedCode): void {
  const [required] = sureUses(facts, 'entryArguments');
  if (!required) return;
  const message = `the function ${quoted(entry)} needs ${required.shown}, but an entry point is called with no arguments`;
  const hint = "read the task's parameters from the command line, with argparse";
  context.report(message, { code: required.place, at, hint });
}

function checkNotebook(context: TaskContext, { facts, at }: TracedCode): void {
  const line = facts.commandLines.find(({ isCertain, isTolerant }) => isCertain && !isTolerant);
  if (line)
    reportAt(context, line.place, "parses a command line, but a notebook's parameters come as widgets", {
      at,
      hint: (spell) => `read them with dbutils.widgets.get, or run the file as a ${spell('spark_python_task')}`,
    });
}

/** Rules about the command line of a script or a wheel. */
export const argumentRules: BuiltInRule[] = [
  {
    id: 'argument-mismatch',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('JenspederM/kedro-databricks', 4),
    summary:
      'A script or entry point is given a flag or value that its `argparse` parser refuses, or not one that it needs. A wheel without a list of `parameters` is given every job parameter, and a list is given none.',
    fix: 'Pass what the parser defines.',
    ...onCode((context, code) => {
      if (context.task.sql_task || context.partial) return;
      if (context.task.notebook_task) return checkNotebook(context, code);
      checkSignature(context, code);
      const words = wordsOf(context);
      if (!words) return;
      checkParser(context, code, words);
      checkPositions(context, code, words.length);
    }),
  },
  {
    id: 'argument-keeps-default',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('JenspederM/kedro-databricks', 4),
    summary:
      'A parser has a flag with the name of a job parameter, and keeps its default, since a list of `parameters` is given no job parameter.',
    fix: "Add the flag and `{{job.parameters.<name>}}` to the task's `parameters`.",
  },
  {
    id: 'argument-always-true',
    severity: 'warning',
    strikes: 'never',
    source: 'https://docs.python.org/3/library/argparse.html#type',
    summary: "A flag with `type=bool` is given text such as 'false', which it reads as True.",
    fix: 'Compare the text instead.',
  },
];
