import { UsageError } from '../../base/errors';
import { toJsonText } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { firstSentence, quoted } from '../../base/wording';
import { worded } from '../../model/findings';
import { type BuiltInRule, STRIKES } from '../../rules/built-in';
import { CATALOGUE, describeSeverity, SECTIONS } from '../../rules/catalogue';
import { columns } from '../arguments';
import type { Command } from '../command';

type Sections = typeof SECTIONS;

/** The rule that has the word as its id, or else those that have it in their id, subject or summary. */
function matching(word: string, strikes: string | undefined): Sections {
  const mentions = (text: string): boolean => text.toLowerCase().includes(word.toLowerCase());
  const fits = (rule: BuiltInRule, subject: string): boolean =>
    (strikes === undefined || rule.strikes === strikes) &&
    (CATALOGUE.has(word) ? rule.id === word : [rule.id, subject, rule.summary].some(mentions));
  const sections: Sections = SECTIONS.map(([subject, list]) => [subject, list.filter((rule) => fits(rule, subject))]);
  return sections.filter(([, list]) => list.length);
}

function whyNone(word: string, strikes: string | undefined): string {
  if (matching(word, undefined).length)
    return `no rule for ${quoted(word)} fits --strikes ${strikes}; leave the flag out to see when they strike`;
  const hint = didYouMean(word, CATALOGUE.keys(), 'run lakeflow-cdk rules for the list');
  return `there is no rule ${quoted(word)}, and none mentions it; ${hint}`;
}

function asJson(sections: Sections): string {
  const all = sections.flatMap(([subject, list]) =>
    list.map(({ id, severity, strikes, acknowledgeable = true, summary, fix, source }) => ({
      id,
      subject,
      severity,
      strikes,
      acknowledgeable,
      summary,
      fix: worded(fix),
      source,
    })),
  );
  return `${toJsonText({ rules: all })}\n`;
}

function listing(sections: Sections): string {
  const row = ({ id, severity, strikes, summary }: BuiltInRule) =>
    [id, `${severity.padEnd(7)}  ${strikes.padEnd(8)}  ${firstSentence(summary)}`] as const;
  return sections.map(([subject, list]) => `${subject}\n${columns(list.map(row))}`).join('\n');
}

function explanation(rule: BuiltInRule): string {
  const facts = `Fix: ${worded(rule.fix)}\nSource: ${rule.source}\nStrikes: ${STRIKES[rule.strikes]}`;
  return `${rule.id} (${describeSeverity(rule)})\n\n${rule.summary}\n\n${facts}\n`;
}

export const rules: Command = {
  summary: 'List the rules, or explain one',
  positionals: ['word'],
  details:
    "An id explains its rule. Any other word keeps the rules that have it in their id, subject or summary. The list gives each rule's severity, and when its mistake would strike: at validate, at deploy, in a run, or never visibly.",
  flags: {
    strikes: { choices: Object.keys(STRIKES), help: 'Only the rules whose mistake strikes then' },
    format: { choices: ['text', 'json'], help: 'How the rules are printed (default text)' },
  },
  async run(args, io) {
    const [word = ''] = args.positionals;
    const sections = matching(word, args.one('strikes'));
    if (!sections.length) throw new UsageError(whyNone(word, args.one('strikes')));
    const named = CATALOGUE.get(word);
    if (args.one('format') === 'json') io.out.write(asJson(sections));
    else io.out.write(named ? explanation(named) : listing(sections));
    return 0;
  },
};
