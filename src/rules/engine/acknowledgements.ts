import { addTo, groupBy } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Acknowledgement, Finding } from '../../model/findings';
import { treePathOf } from '../../model/origins';
import type { Rule } from '../rule';
import type { EngineRule } from '../sources/project';
import type { TargetFinding } from './collate';

/** What acknowledgements need to know of the rules, by id. */
type KnownRules = ReadonlyMap<string, Pick<Rule, 'acknowledgeable'>>;

function whyInvalid(
  { rule, reason }: Acknowledgement,
  known: KnownRules,
): Pick<Finding, 'message' | 'hint'> | undefined {
  if (!known.has(rule)) {
    return {
      message: `there is no rule ${quoted(rule)} to acknowledge`,
      hint: didYouMean(rule, known.keys(), 'run `lakeflow-cdk rules` for the ids'),
    };
  }
  if (known.get(rule)?.acknowledgeable === false)
    return { message: `the rule ${quoted(rule)} cannot be acknowledged`, hint: 'fix what it reports' };
  if (!reason)
    return {
      message: `the acknowledgement of ${quoted(rule)} gives no reason`,
      hint: `write "acknowledge ${rule}: why this is fine"`,
    };
  return undefined;
}

/** A reusable construct acknowledges once for each use, and that line has done its work if any use needed it. */
const lineOf = ({ rule, origin }: Acknowledgement): string => `${rule} ${origin.site.file}:${origin.site.line}`;

/** Names for each place that an acknowledgement reaches. */
function placesReached({ reach, origin }: Acknowledgement): string[] {
  const { everywhere, target, below, file, lines } = reach;
  const lineNumbers = lines ? Array.from({ length: lines[1] - lines[0] + 1 }, (_, index) => lines[0] + index) : [];
  return [
    ...(everywhere ? ['everywhere'] : []),
    ...(target === undefined ? [] : [`target ${target}`]),
    ...(below === undefined ? [] : [`path ${below}`]),
    ...(file ? [`file ${origin.site.file}`] : []),
    ...lineNumbers.map((line) => `line ${line} ${origin.site.file}`),
  ];
}

/** The same names, for each place that a finding lies in. */
function placesAround({ origins, target }: TargetFinding): string[] {
  const above = (path: string): string[] =>
    path.split('/').map((_, index, ids) => `path ${ids.slice(0, index + 1).join('/')}`);
  return [
    'everywhere',
    `target ${target}`,
    ...origins.flatMap((origin) => {
      const path = treePathOf(origin);
      return path === undefined
        ? [`file ${origin.site.file}`, `line ${origin.site.line} ${origin.site.file}`]
        : above(path);
    }),
  ];
}

/** The acknowledgements of a bundle. Each job of a fleet may have its own, so they are looked up by place. */
export class Acknowledgements {
  /** By rule and place. Those that reach the same places are one group. */
  private readonly groups = new Map<string, Acknowledgement[][]>();
  private readonly used = new Set<Acknowledgement[]>();

  constructor(
    private readonly all: readonly Acknowledgement[],
    private readonly known: KnownRules,
  ) {
    const valid = all.filter((one) => !whyInvalid(one, known));
    const sameReach = groupBy(valid, ({ rule, reach, origin }) =>
      JSON.stringify([rule, reach, (reach.file || reach.lines) && origin.site.file]),
    );
    for (const group of sameReach.values()) {
      for (const place of placesReached(group[0])) addTo(this.groups, `${group[0].rule} ${place}`, group);
    }
  }

  /** Whether a finding is acknowledged. What acknowledges it then counts as used. */
  covers(finding: TargetFinding): boolean {
    if (!this.groups.size) return false;
    const covering = placesAround(finding).flatMap((place) => this.groups.get(`${finding.rule} ${place}`) ?? []);
    for (const group of covering) this.used.add(group);
    return covering.length > 0;
  }

  /** The invalid ones, and the unused ones among those whose rule has been `checked` everywhere. */
  findings(checked: (rule: string) => boolean): Finding<EngineRule>[] {
    const usedLines = new Set([...this.used].flat().map(lineOf));
    return this.all.flatMap((one): Finding<EngineRule>[] => {
      const place = { path: [], origins: [one.origin] };
      const invalid = whyInvalid(one, this.known);
      if (invalid) return [{ rule: 'invalid-acknowledgement', ...invalid, ...place }];
      if (!checked(one.rule) || usedLines.has(lineOf(one))) return [];
      const message = `${quoted(one.rule)} is acknowledged here, but reports nothing`;
      return [{ rule: 'unused-acknowledgement', message, ...place }];
    });
  }
}
