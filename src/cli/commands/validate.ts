import { coverageOf } from '../../analysis/code/coverage';
import type { Diagnostic } from '../../model/diagnostics';
import type { Edit } from '../../model/write/edits';
import { withoutValues } from '../../project/shown/findings';
import { describeCleanRun } from '../../report/diagnostics';
import { ValidationError } from '../../synth/validation-error';
import type { Arguments, Command, Io } from '../command';
import { secretsOf } from '../discretion';
import { type CheckResult, FINDING_FLAGS, hidesValues, printFindings, withHiddenValues } from '../findings';
import { RESOLVE_FLAGS, RULES_FLAG, SCHEMA_FLAG, WATCH_FLAG } from '../sources';
import { type Checked, checkLoaded, loadForCheck } from '../validation';

/** What a check has found, and the checks behind it. */
interface Validation extends CheckResult {
  readonly checks: readonly Checked[];
}

const fixing = (): typeof import('../fixing') => require('../fixing');

/** The result where no bundle could be checked. */
const unchecked = (diagnostics: readonly Diagnostic[], args: Arguments, io: Io): Validation => ({
  diagnostics: hidesValues(args) ? withoutValues(diagnostics, secretsOf([], io)) : diagnostics,
  checks: [],
});

/** The edits for SARIF, by the findings as they are `shown`. */
async function editsFor(
  checks: readonly Checked[],
  shown: readonly Diagnostic[],
  args: Arguments,
  io: Io,
): Promise<Map<Diagnostic, Edit>> {
  const mayHaveEdits = checks.some(({ reported }) => reported.some(({ mend }) => mend));
  const real = checks.flatMap(({ diagnostics }) => diagnostics);
  const edits = mayHaveEdits ? await fixing().editsOf(real, args, io) : [];
  return new Map(edits.flatMap((edit, index) => (edit ? [[shown[index], edit]] : [])));
}

async function check(args: Arguments, io: Io): Promise<Validation> {
  if (args.has('fix')) await fixing().fixFiles(args, io);
  const project = await loadForCheck(args, io);
  if (!project.chosen.length) return unchecked(project.facts.failures, args, io);
  const checks = await checkLoaded(project, args.one('target'), args, io);
  const shown: (readonly Diagnostic[])[] = [];
  for (const one of checks)
    shown.push(
      hidesValues(args) ? await withHiddenValues(one, one.project, one.check, one.options, io) : one.diagnostics,
    );
  const diagnostics = shown.flat();
  return {
    checks,
    diagnostics,
    added: checks.flatMap(({ added }) => added),
    edits: args.one('format') === 'sarif' ? await editsFor(checks, diagnostics, args, io) : undefined,
    sourceFile: project.chosen[0].bundle.file,
  };
}

/** A configuration that is wrong stops the check, and its mistakes are the findings. */
function asResult(error: unknown, args: Arguments, io: Io): Validation {
  if (error instanceof ValidationError && error.diagnostics[0]?.rule === 'invalid-configuration')
    return unchecked(error.diagnostics, args, io);
  throw error;
}

function cleanRunOf([{ project, check }]: readonly Checked[], args: Arguments): string {
  const checked = project.chosen.flatMap(({ bundle: loaded }) =>
    loaded.models(check.target).map((bundle) => ({ source: loaded.source, bundle })),
  );
  return describeCleanRun(coverageOf(checked), args.one('git'));
}

export const validateCommand: Command = {
  summary: 'Check every target of apps or of existing YAML, offline',
  positionals: ['path...'],
  details:
    'Each bundle at or below the paths is checked, and an included file stands for its bundle. A correct one prints nothing, except on a terminal.',
  flags: {
    target: { value: 'NAME', short: 't', help: 'Check only this target' },
    ...FINDING_FLAGS,
    ...RULES_FLAG,
    git: { value: 'REVISION', help: 'Report only the findings that are new since this revision' },
    fix: { help: 'Make the edits that are certain in hand-written YAML, and report what is left' },
    ...WATCH_FLAG,
    changed: { help: 'The paths are changed files: check the bundles that they belong to, and pass over the rest' },
    ...RESOLVE_FLAGS,
    ...SCHEMA_FLAG,
  },
  hidesValues,
  async run(args, io) {
    const outcome = await check(args, io).catch((error) => asResult(error, args, io));
    const isForPerson = io.out.isTerminal && (args.one('format') ?? 'text') === 'text';
    if (isForPerson && outcome.checks.length && !outcome.diagnostics.length)
      io.out.write(cleanRunOf(outcome.checks, args));
    return printFindings(outcome, args, io);
  },
};
