import { asMap, type Path } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import type { Diagnostic } from '../../model/diagnostics';
import { findReferences } from '../../model/references';
import type { Config } from './config';

/** A warning for each target or variable that a configuration names, and that none of the project's bundles has. */
export function strayNames(config: Config, sources: readonly BundleSource[]): Diagnostic[] {
  const stray = (at: Path, kind: string, name: string, known: readonly string[]): Diagnostic[] => {
    if (known.includes(name)) return [];
    const message = `no bundle has the ${kind} ${quoted(name)}`;
    return [config.finding({ at, severity: 'warning', message, hint: didYouMean(name, known, 'remove the entry') })];
  };
  const targets = sources.flatMap((source) => source.targets.map(({ name }) => name));
  const variables = sources.flatMap(({ document }) => Object.keys(asMap(document.variables)));
  return [
    ...Object.keys(config.settings.targets ?? {}).flatMap((name) => stray(['targets', name], 'target', name, targets)),
    ...(config.settings.external ?? []).flatMap((entry, index) =>
      findReferences(entry).flatMap(({ path: [root, name] }) =>
        root === 'var' ? stray(['external', index], 'variable', String(name), variables) : [],
      ),
    ),
  ];
}
