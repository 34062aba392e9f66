import { compareText } from '../../base/json';
import { type Diagnostic, fails } from '../../model/diagnostics';
import { ROOT_FILE, rootFile, withMarker } from '../../model/write/generated-files';
import { toYaml } from '../../model/write/write-yaml';
import type { Compiled } from './compile';
import { ValidationError } from './validation-error';

/** The text of each generated file, by its path from the root. Throws {@link ValidationError} if `diagnostics` hold an error. */
export function render({ source, document, otherFiles }: Compiled, diagnostics: Diagnostic[]): Record<string, string> {
  if (fails(diagnostics, false)) throw new ValidationError(diagnostics);
  const others = [...otherFiles].sort(([a], [b]) => compareText(a, b));
  const main = rootFile(
    toYaml(document, { notes: source.notes }),
    others.map(([path]) => path),
  );
  return Object.fromEntries([[ROOT_FILE, main], ...others.map(([path, text]) => [path, withMarker(path, text)])]);
}
