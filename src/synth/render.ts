import { join } from 'node:path';
import { compareText } from '../base/json';
import { deadlineComment } from '../model/deadlines';
import { type Diagnostic, fails } from '../model/diagnostics';
import type { Finding } from '../model/findings';
import { isFromApp } from '../model/origins';
import { resolveTargets } from '../model/resolve/resolve';
import { ROOT_FILE, rootFile, withMarker } from '../model/write/generated-files';
import { halfCharacter, halfCharactersIn, hasHalfCharacter } from '../model/write/half-characters';
import { toYaml } from '../model/write/write-yaml';
import type { RuleSet } from '../rules/engine/added-rules';
import { validate } from '../rules/engine/validate';
import { type BundleOutput, type CompiledBundle, compile } from './compile';
import type { BundleNode } from './tree/nodes';
import { ValidationError } from './validation-error';

/** Compiles a bundle, and runs the built-in and the added rules on each of its targets. */
export function check(bundle: BundleNode, rules: RuleSet): { compiled: CompiledBundle; diagnostics: Diagnostic[] } {
  const compiled = compile(bundle);
  const { source } = compiled;
  return { compiled, diagnostics: validate(source, resolveTargets(source), { rules: rules.all }) };
}

/** Half characters that no prop brought: those in ids, in the paths of overrides and in added files. */
function halvesLeft({ source, otherFiles }: BundleOutput, yaml: readonly string[]): Finding[] {
  const inFiles = [...otherFiles].flatMap(([path, text]) => {
    const site = source.generatedAt?.get(join(source.root, path));
    return [path, text]
      .filter(hasHalfCharacter)
      .map((one) => halfCharacter(one, site ? [{ site, layer: 'base' }] : []));
  });
  // The writer escapes a half, so the document needs a search only if its text has such an escape.
  const hasEscape = yaml.some((text) => /\\ud[89a-f]/.test(text));
  return hasEscape ? [...halfCharactersIn(source.parts[0]), ...inFiles] : inFiles;
}

/**
 * The text of each generated file, by its path from the root. Throws {@link ValidationError} if `diagnostics` hold an
 * error, or if some text cannot be written.
 */
export function render(compiled: BundleOutput, diagnostics: Diagnostic[]): Record<string, string> {
  if (fails(diagnostics, false)) throw new ValidationError(diagnostics);
  const { source, document, groupFiles, otherFiles } = compiled;
  // A deadline that an included file declares stays there.
  const deadlines = source.deadlines.flatMap((one) => (isFromApp(one.origin) ? `#${deadlineComment(one)}\n` : []));
  const notes = { notes: source.notes, dataNotes: source.dataNotes };
  const body = toYaml(document, notes);
  const yaml = deadlines.length ? `${deadlines.join('')}\n${body}` : body;
  const ofGroups = new Map(Array.from(groupFiles, ([path, own]) => [path, `\n${toYaml(own, notes)}`]));
  const findings = halvesLeft(compiled, [yaml, ...ofGroups.values()]);
  if (findings.length) {
    const all = validate({ ...source, findings }, resolveTargets(source));
    throw new ValidationError(all.filter(({ rule }) => rule === 'invalid-value'));
  }
  const paths = [...otherFiles.keys()].sort(compareText);
  const others = paths.map((path) => [path, withMarker(path, ofGroups.get(path) ?? (otherFiles.get(path) as string))]);
  return Object.fromEntries([[ROOT_FILE, rootFile(yaml, paths)], ...others]);
}
