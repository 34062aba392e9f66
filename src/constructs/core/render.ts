import { compareText } from '../../base/json';
import type { BundleSource } from '../../model/bundle';
import type { Diagnostic } from '../../model/diagnostics';
import { resolveTargets } from '../../model/resolve/resolve';
import { ROOT_FILE, rootFile, withMarker } from '../../model/write/generated-files';
import { toYaml } from '../../model/write/write-yaml';
import { validate } from '../../rules/engine';
import type { Bundle } from './bundle';
import { compile } from './compile';

/** The findings about a bundle, and its files unless one of the findings is an error. */
export interface Rendered {
  readonly source: BundleSource;
  readonly diagnostics: Diagnostic[];
  readonly files?: Record<string, string>;
}

/** The one path from a tree to text. It always validates. */
export function render(bundle: Bundle): Rendered {
  const { source, document, otherFiles } = compile(bundle);
  const diagnostics = validate(source, resolveTargets(source), { rules: bundle._rules });
  if (diagnostics.some(({ severity }) => severity === 'error')) return { source, diagnostics };
  const others = [...otherFiles].sort(([a], [b]) => compareText(a, b));
  const main = rootFile(
    toYaml(document, { notes: source.notes }),
    others.map(([path]) => path),
  );
  return {
    source,
    diagnostics,
    files: Object.fromEntries([[ROOT_FILE, main], ...others.map(([path, text]) => [path, withMarker(path, text)])]),
  };
}
