import { UsageError } from '../../base/errors';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BuiltInRule } from '../../rules/built-in';
import { CATALOGUE, SUBJECTS } from '../../rules/catalogue';
import { RELIABILITY } from '../../rules/reliability';
import { columns } from '../arguments';
import type { Command } from '../command';

/** Every rule under the heading that it is listed with. */
export const SECTIONS: readonly (readonly [string, readonly BuiltInRule[]])[] = [
  ...Object.entries(SUBJECTS),
  ['Reliability (opt-in)', RELIABILITY],
];

/** A rule's severity, and whether it can be acknowledged. */
export function standing({ severity, acknowledgeable }: BuiltInRule): string {
  return acknowledgeable === false ? `${severity}, cannot be acknowledged` : severity;
}

export const rules: Command = {
  summary: 'List the rules, or explain one',
  positionals: ['id'],
  flags: {},
  async run({ positionals: [id] }, io) {
    if (id === undefined) {
      const firstSentence = (text: string): string => text.split(/(?<=\.) (?=[A-Z`])/, 1)[0];
      const rows = (list: readonly BuiltInRule[]): string =>
        columns(list.map((rule) => [rule.id, `${rule.severity.padEnd(7)}  ${firstSentence(rule.summary)}`]));
      io.out.write(SECTIONS.map(([subject, list]) => `${subject}\n${rows(list)}`).join('\n'));
      return 0;
    }
    const rule = CATALOGUE.get(id);
    if (!rule)
      throw new UsageError(
        `there is no rule ${quoted(id)}; ${didYouMean(id, CATALOGUE.keys(), 'run lakeflow-cdk rules for the list')}`,
      );
    io.out.write(`${rule.id} (${standing(rule)})\n\n${rule.summary}\n\nFix: ${rule.fix}\nSource: ${rule.source}\n`);
    return 0;
  },
};
