import { displayPath } from '../base/files';
import { counted, printable } from '../base/wording';
import type { Diagnostic } from '../model/diagnostics';
import type { TargetVerdict } from '../project/compare/sameness';
import type { GeneratedApp } from './generate';
import { differs, type Proof } from './proof';

/** The rules that report something in the YAML that never reaches the model. */
const LOSSES = ['wrong-type', 'duplicate-yaml-key', 'ignored-yaml-document', 'misread-scalar', 'merge-conflict'];

/** What an import has to tell. */
export interface ImportOutcome extends Omit<GeneratedApp, 'files'>, Proof {
  /** The files that were written, as absolute paths. */
  readonly wrote: readonly string[];
  /** The code to paste, where none were. */
  readonly snippet?: string;
  /** The title of the verdicts. */
  readonly compared: string;
  readonly steps: readonly string[];
}

function section(title: string, lines: readonly string[]): string {
  return lines.length ? `\n${title}\n${lines.map((line) => `  ${printable(line)}\n`).join('')}` : '';
}

/** The verdict on one thing that was compared, and each difference. */
function verdictLines([name, { alwaysWritten, other }]: [string, TargetVerdict]): string[] {
  const same = alwaysWritten.length ? 'identical, apart from values that are always written' : 'identical';
  return [
    `${name}: ${other.length ? counted(other.length, 'difference') : same}`,
    ...other.map((difference) => `  ${difference}`),
    ...alwaysWritten.map((difference) => `  always written: ${difference}`),
  ];
}

/** The summary of an import. `describe` gives findings as text. */
export function importSummary(
  outcome: ImportOutcome,
  describe: (diagnostics: readonly Diagnostic[]) => string,
): string {
  const { counts, wrote, hatches, notes, diagnostics, compared, verdicts, left, steps } = outcome;
  const { jobs, tasks, others } = counts;
  return [
    `Imported ${counted(jobs, 'job')}, ${counted(tasks, 'task')} and ${counted(others, 'other resource')}.\n`,
    section('Wrote:', wrote.map(displayPath)),
    section('Through an escape hatch:', hatches),
    section('Notes:', notes),
    section(
      'Not imported, because the CLI drops it too; fix these before you remove the YAML:',
      diagnostics
        .filter(({ rule }) => LOSSES.includes(rule))
        .map(({ location, message }) => `${location?.file}:${location?.line}: ${message}`),
    ),
    section(compared, [...verdicts].flatMap(verdictLines)),
    left.length ? `\nThese still stop synth:\n${describe(left)}` : '',
    section('Next:', [...(differs(outcome) ? ['mend the differences above in the code'] : []), ...steps]),
  ].join('');
}
