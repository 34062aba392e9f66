// What a command says beside an output that leaves the machine. A CI log keeps both.
import { InputError } from '../base/errors';
import { displayPath } from '../base/files';
import { printable } from '../base/wording';
import { formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic } from '../model/diagnostics';
import { Secrets } from '../model/secrets/secrets';
import { explainThrown } from '../project/apps/thrown';
import type { LoadedBundle } from '../project/loaded-bundle';
import { withoutValues } from '../project/shown/findings';
import { ValidationError } from '../synth/validation-error';
import type { Io } from './command';

/** What is hidden of some bundles. */
export function secretsOf(bundles: readonly LoadedBundle[], { env }: Io, showsValues = false): Secrets {
  return new Secrets([...new Set(bundles.map(({ source }) => source))], { env, showsValues });
}

/** Findings for standard error, without their source lines. */
export function discreetReport(diagnostics: readonly Diagnostic[], io: Io): string {
  return formatDiagnostics(withoutValues(diagnostics, secretsOf([], io)), { colour: io.err.colour });
}

/** Why a command has stopped, without source lines. What an app has thrown is free text. */
export function describeDiscreetly(thrown: unknown, io: Io): string {
  if (thrown instanceof ValidationError) return discreetReport(thrown.diagnostics, io);
  const secrets = secretsOf([], io);
  const shown = (text: string): string =>
    secrets.shows(text) ? text : 'the message is hidden here, and `lakeflow-cdk validate` shows it';
  // Our own sentence ends at a colon, after which it may repeat what a rule has said.
  if (thrown instanceof InputError)
    return `error: ${printable(secrets.spell(thrown.message.replace(/(?<=^[^;]*?: ).*/s, shown)))}\n`;
  const { message, site } = explainThrown(thrown);
  return `error: ${shown(message)}\n${site.file && site.line ? `  at ${displayPath(site.file)}:${site.line}\n` : ''}`;
}
