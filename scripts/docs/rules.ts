import { SECTIONS, standing } from '../../src/cli/commands/rules';

/** The text of `docs/rules.md`. */
export function ruleReference(): string {
  const sections = SECTIONS.map(([subject, rules]) => {
    const entries = rules.map(
      (rule) =>
        `### \`${rule.id}\`\n\n*${standing(rule)}.* ${rule.summary}\n\n- Fix: ${rule.fix}\n- Source: ${rule.source}\n`,
    );
    return `## ${subject}\n\n${entries.join('\n')}`;
  });
  return `# Rules

\`lakeflow-cdk rules [id]\` prints the same. [Validating](validate.md) explains severities, acknowledgements and how to
add rules of your own. No rule has been tried against a workspace by this project; each names what it rests on.

${sections.join('\n')}`;
}
