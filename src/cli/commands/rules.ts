import { UsageError } from '../../base/errors';
import { didYouMean } from '../../base/suggest';
import { firstSentence, quoted } from '../../base/wording';
import { worded } from '../../model/findings';
import type { BuiltInRule } from '../../rules/built-in';
import { CATALOGUE, describeSeverity, SECTIONS } from '../../rules/catalogue';
import { columns } from '../arguments';
import type { Command } from '../command';

export const rules: Command = {
  summary: 'List the rules, or explain one',
  positionals: ['id'],
  flags: {},
  async run({ positionals: [id] }, io) {
    if (id === undefined) {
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
    io.out.write(
      `${rule.id} (${describeSeverity(rule)})\n\n${rule.summary}\n\nFix: ${worded(rule.fix)}\nSource: ${rule.source}\n`,
    );
    return 0;
  },
};
