// How the commands that check bundles print their findings.
import { pathFrom } from '../base/files';
import type { ResolveOptions } from '../model/bundle';
import { type Diagnostic, fails } from '../model/diagnostics';
import type { Edit } from '../model/write/edits';
import type { ProjectCheck } from '../project/check';
import type { LoadedProject } from '../project/project';
import { rewording } from '../project/shown/findings';
import { shownProject } from '../project/shown/withheld';
import { FINDING_FORMATS } from '../report/formats';
import type { RuleFacts } from '../rules/engine/added-rules';
import type { Arguments, Flag, Io } from './command';
import { secretsOf } from './discretion';
import { appHostOf } from './sources';
import { VERSION } from './version';

/** What a check has found. */
export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly added?: readonly RuleFacts[];
  /** The edits that mend some of the findings. */
  readonly edits?: ReadonlyMap<Diagnostic, Edit>;
  /** The file that stands for a finding without a line. */
  readonly sourceFile?: string;
}

/** The flags that say how findings count and are printed. */
export const FINDING_FLAGS: Readonly<Record<string, Flag>> = {
  strict: { help: 'Treat warnings as errors' },
  format: { choices: Object.keys(FINDING_FORMATS), help: 'How findings are printed (default text)' },
};

const formatOf = (args: Arguments) => FINDING_FORMATS[args.one('format') ?? 'text'];

/** Whether the format is made to leave the machine. */
export const hidesValues = (args: Arguments): boolean => formatOf(args).hidesValues;

/** The findings of a check, in words that hold no hidden value. The project has been given the `options`. */
export async function withHiddenValues(
  { diagnostics, added = [] }: CheckResult,
  project: LoadedProject,
  check: ProjectCheck,
  options: ResolveOptions,
  io: Io,
): Promise<Diagnostic[]> {
  if (!diagnostics.length) return [];
  const secrets = secretsOf(project.bundles, io);
  const shown = shownProject(project, { ...options, secrets });
  return diagnostics.map(await rewording({ diagnostics, added }, shown, appHostOf(io), check, secrets));
}

/** Prints findings in the format that is asked for, and gives the exit status. */
export function printFindings(
  { diagnostics, added = [], edits, sourceFile = '.' }: CheckResult,
  args: Arguments,
  io: Io,
): number {
  // GitHub wants paths from the repository's root, whichever folder the step runs in.
  const fromRepository = (file: string): string => pathFrom(io.env.GITHUB_WORKSPACE ?? '.', file);
  const options = { edits, extraRules: added, fromRepository, sourceFile, version: VERSION, colour: io.out.colour };
  io.out.write(formatOf(args).print(diagnostics, options));
  return fails(diagnostics, args.has('strict')) ? 1 : 0;
}
