import { describeDifference } from '../analysis/diff/differences';
import { displayPath } from '../base/files';
import { counted, printable } from '../base/wording';
import type { Diagnostic } from '../model/diagnostics';
import type { TargetVerdict } from '../project/compare/sameness';
import { textReport } from '../report/diagnostics';
import type { GeneratedApp } from './generate';
import type { Proof } from './proof';

/** The rules that report something in the YAML that never reaches the model. */
const LOSSES = ['wrong-type', 'duplicate-yaml-key', 'ignored-yaml-document', 'misread-scalar', 'merge-conflict'];

/** What an import has to tell. */
export interface Outcome {
  readonly app: Omit<GeneratedApp, 'files'>;
  /** The files that were written, as absolute paths. */
  readonly wrote: readonly string[];
  /** The findings in what was imported. */
  readonly diagnostics: readonly Diagnostic[];
  readonly proof: Proof;
  /** The title of the comparison, and its lines. */
  readonly compared: readonly [title: string, lines: readonly string[]];
  readonly steps: readonly string[];
}

function section(title: string, lines: readonly string[]): string {
  return lines.length ? `\n${title}\n${lines.map((line) => `  ${printable(line)}\n`).join('')}` : '';
}

/** The verdict on one thing that was compared, and each difference. `more` are differences that the model does not show. */
export function verdictLines(
  name: string,
  { alwaysWritten, other }: TargetVerdict,
  more: readonly string[] = [],
): string[] {
  const differences = [...other.map((difference) => `the app ${describeDifference(difference)}`), ...more];
  const same = alwaysWritten.length ? 'identical, apart from values that are always written' : 'identical';
  return [
    `${name}: ${differences.length ? counted(differences.length, 'difference') : same}`,
    ...differences.map((difference) => `  ${difference}`),
    ...alwaysWritten.map((difference) => `  always written: the app ${describeDifference(difference)}`),
  ];
}

/** The summary of an import. */
export function importSummary({ app, wrote, diagnostics, proof, compared, steps }: Outcome, colour: boolean): string {
  const { jobs, tasks, others } = app.counts;
  return [
    `Imported ${counted(jobs, 'job')}, ${counted(tasks, 'task')} and ${counted(others, 'other resource')}.\n`,
    section('Wrote:', wrote.map(displayPath)),
    section('Through an escape hatch:', app.hatches),
    section('Notes:', app.notes),
    section(
      'Not imported, because the CLI drops it too; fix these before you remove the YAML:',
      diagnostics
        .filter(({ rule }) => LOSSES.includes(rule))
        .map(({ location, message }) => `${location?.file}:${location?.line}: ${message}`),
    ),
    section(...compared),
    proof.left.length ? `\nThese still stop synth:\n${textReport(proof.left, colour)}` : '',
    section('Next:', [...(proof.differs ? ['mend the differences above in the code'] : []), ...steps]),
  ].join('');
}

/** The exit status of an import. */
export const statusOf = ({ left, differs }: Proof): number => (left.length || differs ? 1 : 0);
