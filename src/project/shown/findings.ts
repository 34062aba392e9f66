// Findings are made on the real values, and told in the words of a second check that has never seen those.
import { groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import type { BundleSource } from '../../model/bundle';
import type { Diagnostic } from '../../model/diagnostics';
import { type EarlyRule, worded } from '../../model/findings';
import { readText } from '../../model/read/yaml/text';
import { isSecretName } from '../../model/secrets/forms';
import type { Secrets } from '../../model/secrets/secrets';
import { CATALOGUE } from '../../rules/catalogue';
import type { RuleFacts } from '../../rules/engine/added-rules';
import { collate, type TargetFinding } from '../../rules/engine/collate';
import type { AppHost } from '../apps/wait-for-app';
import { checkProject, type ProjectCheck } from '../check';
import type { LoadedProject } from '../project';
import { isOverride } from './withheld';
import { sameAmong } from './wording';

/** The early rules that quote keys, references and files, and never a value. */
const QUOTE_NO_VALUE: readonly string[] = [
  'duplicate-yaml-key',
  'empty-value',
  'ignored-yaml-document',
  'include-misses-files',
  'input-too-large',
  'invalid-include',
  'null-override',
  'per-target-missing',
  'reference-cycle',
  'undefined-variable',
  'unknown-field',
  'unknown-prop',
  'unknown-target',
] satisfies EarlyRule[];

const DETAILS = 'the value is hidden here, and `lakeflow-cdk validate` has the details';

/** What a rule says of all its findings. */
function inGeneral(id: string, added: readonly RuleFacts[] = []): Required<Pick<Diagnostic, 'message' | 'hint'>> {
  const { summary, fix } = added.find((rule) => rule.id === id) ?? CATALOGUE.get(id) ?? {};
  return {
    message: String(summary || 'The message may quote a hidden value.'),
    hint: fix ? `${String(worded(fix)).replace(/\.$/, '')}; ${DETAILS}` : DETAILS,
  };
}

/** Whether a message has a piece of the line at which a file stops being YAML. Nothing says what is a value there. */
function quotesItsLine({ origins, message, hint = '' }: TargetFinding, { files }: BundleSource): boolean {
  const { file = '', line = 1 } = origins.at(-1)?.site ?? {};
  const said = `${worded(message)} ${worded(hint)}`;
  try {
    const text = readText(files, file).split(/\r\n?|\n/)[line - 1] ?? '';
    return [...text.matchAll(/(?=(\S{4}))/g)].some(([, piece]) => said.includes(piece));
  } catch {
    return false; // That is the finding.
  }
}

/** Whether an early finding may quote a hidden value. Reading is not done twice, so it goes by its place and its quotes. */
function mayQuoteSecret(finding: TargetFinding, source: BundleSource, secrets: Secrets): boolean {
  const { rule, path, origins } = finding;
  if (QUOTE_NO_VALUE.includes(rule)) return false;
  if (rule === ('yaml-syntax' satisfies EarlyRule)) return quotesItsLine(finding, source);
  const message = worded(finding.message);
  if (rule === ('construct-validation' satisfies EarlyRule)) return !secrets.shows(message);
  const [quotes = ''] = /(?<!\w)['"].*['"]/s.exec(message) ?? [];
  const isWrittenHere = origins.length > 0 && secrets.uses.sites.has(origins.at(-1)?.site);
  const isNamed = isSecretName(`${path.at(-1)}`) || secrets.guards(source.schema.root, path);
  return isWrittenHere || isNamed || origins.some(isOverride) || quotes.endsWith("...'") || !secrets.shows(quotes);
}

/** Findings without a bundle to check again. One that may quote a value is told in general. */
export function withoutValues(diagnostics: readonly Diagnostic[], secrets: Secrets): Diagnostic[] {
  const isSafe = ({ rule, message }: Diagnostic): boolean =>
    rule === 'bundle-not-loaded'
      ? secrets.shows(message.slice(message.indexOf(': ')))
      : QUOTE_NO_VALUE.includes(rule) || rule === 'invalid-configuration';
  return diagnostics.map((one) => spelt(isSafe(one) ? one : { ...one, ...inGeneral(one.rule) }, secrets));
}

function spelt({ message, hint, path, otherPaths, ...rest }: Diagnostic, { spell }: Secrets): Diagnostic {
  return {
    ...rest,
    message: spell(message),
    hint: hint && spell(hint),
    path: spell(path),
    otherPaths: otherPaths?.map(spell),
  };
}

const placeOf = ({ rule, path, location }: Diagnostic): string => JSON.stringify([rule, path, location]);

/** All that a check says of a project as it is shown, by place. */
async function saidOf(shown: LoadedProject, host: AppHost, check: ProjectCheck, secrets: Secrets) {
  const reviewed: Diagnostic[] = [];
  // The engine copies a finding, and keeps its list of origins.
  const earlyIn = memo((source: BundleSource) => {
    const resolutions = shown.bundles.find((one) => one.source === source)?.resolutions(check.target) ?? [];
    return new Set([source, ...resolutions].flatMap(({ findings }) => findings.map(({ origins }) => origins)));
  });
  const review = (findings: readonly TargetFinding[], source: BundleSource): [] => {
    for (const finding of findings) {
      if (!earlyIn(source).has(finding.origins) || !mayQuoteSecret(finding, source, secrets))
        reviewed.push(...collate([finding], [finding.target], source));
    }
    return [];
  };
  const { diagnostics } = await checkProject(shown, host, { ...check, review });
  return groupBy([...reviewed, ...diagnostics], placeOf);
}

/** Gives each finding of a check in words that hold no hidden value. `shown` is its project as that may be shown. */
export async function rewording(
  { diagnostics, added }: { diagnostics: readonly Diagnostic[]; added: readonly RuleFacts[] },
  shown: LoadedProject,
  host: AppHost,
  check: ProjectCheck,
  secrets: Secrets,
): Promise<(diagnostic: Diagnostic) => Diagnostic> {
  const said = diagnostics.length ? await saidOf(shown, host, check, secrets) : undefined;
  return (real) => {
    if (shown.facts.failures.includes(real)) return withoutValues([real], secrets)[0];
    const [others, general] = [said?.get(placeOf(real)) ?? [], inGeneral(real.rule, added)];
    const [messages, hints] = [others.map((one) => one.message), others.map((one) => one.hint ?? '')];
    const [message, hint] = [sameAmong(messages, real.message), sameAmong(hints, real.hint ?? '')];
    const words = message === undefined ? general : { message, hint: hint ?? general.hint };
    return spelt({ ...real, ...words }, secrets);
  };
}
