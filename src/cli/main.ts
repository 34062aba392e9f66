import { InputError, UsageError } from '../base/errors';
import { didYouMean } from '../base/suggest';
import { printable, quoted } from '../base/wording';
import { textReport } from '../report/diagnostics';
import { ValidationError } from '../synth/validation-error';
import { columns, helpFor, parseCommandLine } from './arguments';
import type { Command, Io } from './command';
import { describeThrown } from './thrown';
import { VERSION } from './version';

/** Each is loaded only when it is run, to keep a small synth quick. */
const COMMANDS: Readonly<Record<string, () => Command>> = {
  synth: () => require('./commands/synth').synth,
  validate: () => require('./commands/validate').validateCommand,
  resolve: () => require('./commands/resolve').resolveCommand,
  explain: () => require('./commands/explain').explainCommand,
  diff: () => require('./commands/diff').diffCommand,
  timeline: () => require('./commands/timeline').timelineCommand,
  graph: () => require('./commands/graph').graphCommand,
  impact: () => require('./commands/impact').impactCommand,
  preflight: () => require('./commands/preflight').preflightCommand,
  stages: () => require('./commands/stages').stagesCommand,
  report: () => require('./commands/report').reportCommand,
  import: () => require('./commands/import').importCommand,
  init: () => require('./commands/init').init,
  rules: () => require('./commands/rules').rules,
};

function overview(): string {
  return `Defines Databricks bundles in TypeScript, and checks them offline.

Usage: lakeflow-cdk <command> [source] [flags]

${columns(Object.entries(COMMANDS).map(([name, load]) => [name, load().summary]))}
A source is an app file (default bundle.ts) or, for commands that only read, a folder with a databricks.yml or a YAML file.
A folder that holds several bundles is a project, and so is what lakeflow-cdk.yml lists.
Run lakeflow-cdk <command> --help for its flags, and lakeflow-cdk --version for the version.
Exit status: 0 fine, 1 findings or stale output, 2 wrong usage, a source that cannot be found, or no sign-in.
`;
}

async function dispatch([name, ...rest]: readonly string[], io: Io): Promise<number> {
  if (name === undefined) {
    io.err.write(overview());
    return 2;
  }
  if (name === 'help' && rest.length) return dispatch([rest[0], '--help'], io);
  if (['--help', '-h', 'help', '--version', '-v'].includes(name)) {
    io.out.write(name.includes('v') ? `${VERSION}\n` : overview());
    return 0;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    const candidates = name.startsWith('-') ? ['--help', '--version'] : Object.keys(COMMANDS);
    throw new UsageError(
      `there is no command ${quoted(name)}; ${didYouMean(name, candidates, 'see lakeflow-cdk --help')}`,
    );
  }
  const command = COMMANDS[name]();
  const args = parseCommandLine(name, command, rest);
  if (args.has('help')) {
    io.out.write(helpFor(name, command));
    return 0;
  }
  if (args.has('watch')) {
    const { watch }: typeof import('./watch/watch') = require('./watch/watch');
    return watch([name, ...rest.filter((word) => word !== '--watch')], args, io);
  }
  return command.run(args, io).catch((error) => {
    if (!command.hidesValues?.(args) || error instanceof UsageError || io.env.LAKEFLOW_CDK_DEBUG) throw error;
    const { describeDiscreetly }: typeof import('./discretion') = require('./discretion');
    io.err.write(describeDiscreetly(error, io));
    return 1;
  });
}

/** Runs a command line, and returns its exit status. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  try {
    return await dispatch(argv, io);
  } catch (error) {
    if (io.env.LAKEFLOW_CDK_DEBUG) io.err.write(`${(error as Error)?.stack}\n`);
    if (error instanceof ValidationError) io.err.write(textReport(error.diagnostics, io.err.colour));
    else if (error instanceof InputError) io.err.write(`error: ${printable(error.message)}\n`);
    else io.err.write(describeThrown(error));
    return error instanceof UsageError ? 2 : 1;
  }
}
