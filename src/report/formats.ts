import type { Diagnostic } from '../model/diagnostics';
import { type FormatOptions, githubReport, sarifReport } from './ci';
import { textReport } from './diagnostics';

/** A way to print the findings of `validate`. */
interface FindingFormat {
  /** What it prints is made to leave the machine, so its findings quote no value that may be secret. */
  readonly hidesValues: boolean;
  print(diagnostics: readonly Diagnostic[], options: FormatOptions): string;
}

/** The values of `validate --format`. */
export const FINDING_FORMATS: Readonly<Record<string, FindingFormat>> = {
  text: { hidesValues: false, print: (diagnostics, { colour = false }) => textReport(diagnostics, colour) },
  json: { hidesValues: false, print: (diagnostics) => `${JSON.stringify({ diagnostics }, null, 2)}\n` },
  github: { hidesValues: true, print: (diagnostics, { fromRepository }) => githubReport(diagnostics, fromRepository) },
  sarif: { hidesValues: true, print: sarifReport },
};
