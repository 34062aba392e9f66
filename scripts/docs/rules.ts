import { worded } from '../../src/model/findings';
import { STRIKES } from '../../src/rules/built-in';
import { describeSeverity, SECTIONS } from '../../src/rules/catalogue';
import { exampleOf } from './rule-examples';

/** The text of `docs/rules.md`. */
export function ruleReference(): string {
  const sections = SECTIONS.map(([subject, rules]) => {
    const entries = rules.map(
      (rule) =>
        `### \`${rule.id}\`\n\n*${describeSeverity(rule)}; strikes ${STRIKES[rule.strikes]}.* ${rule.summary}\n\n${exampleOf(rule.id)}\n\n- Fix: ${worded(rule.fix)}\n- Source: ${rule.source}\n`,
    );
    return `## ${subject}\n\n${entries.join('\n')}`;
  });
  return `# Rules

\`lakeflow-cdk rules [WORD] [--strikes WHEN] [--format text|json]\` prints the same without the examples: one rule for
an id, or those with the word in their id, subject or summary. [Validating](validate.md) explains severities,
acknowledgements and how to add rules of your own. No rule has been tried against a workspace by this project; each
names what it rests on.

Each rule says when its mistake would strike if nothing reported it. Where that depends on the field, it is the usual time.

| \`--strikes\` | Strikes | What happens |
| --- | --- | --- |
| \`validate\` | ${STRIKES.validate} | \`databricks bundle validate\`, or \`lakeflow-cdk synth\` or \`validate\`, cannot go on |
| \`deploy\` | ${STRIKES.deploy} | The deploy is refused, or fails |
| \`run\` | ${STRIKES.run} | A run fails or hangs, or an app does not work |
| \`never\` | ${STRIKES.never} | Nothing fails, and something else happens than was meant, such as a job that never runs |

Each example is one of the rule's tests: the rule reports the \`-\` side and accepts the \`+\` side. That may not be the
change that you need, so read the fix too. Examples leave out what plays no part, such as the bundle's name and a task's
notebook. \`resources.jobs.j:\` is short for three nested keys, and \`<x × 4000>\` for a repeated character. Examples in
TypeScript add to a \`bundle\` that has a \`job\` with the task \`load\`, and the targets \`dev\` and \`prod\`. Only \`dev\` has
the Multiple Triggers preview.

${sections.join('\n')}`;
}
