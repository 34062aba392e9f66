import { displayPath } from '../base/files';
import { userFrame } from '../base/site';
import { didYouMean } from '../base/suggest';
import { printable } from '../base/wording';
import { sourceLines } from '../report/diagnostics';

/** An error from the user's app: its message and their line, without our stack. */
export function describeThrown(thrown: unknown): string {
  const { message = String(thrown), stack } = (thrown ?? {}) as Partial<Error>;
  const syntax = /^(?:ParseError|\w+): (.*?)\s*\n\s*(.+):(\d+):\d+\s*$/s.exec(message);
  const site = syntax ? { file: syntax[2], line: Number(syntax[3]) } : userFrame(stack);
  // The loader does not check imports, so a misspelt one shows as an undefined member of the module.
  const text = (syntax?.[1] ?? message.replace(/\nRequire stack:.*/s, '')).replace(
    /^(?:\(0 , )?_lakeflowCdk\.(\w+)\)? is not a (?:constructor|function)$/,
    (whole, name) => {
      const names = Object.keys(require('../index'));
      return names.includes(name)
        ? whole
        : `lakeflow-cdk exports no '${name}'; ${didYouMean(name, names, 'see API.md')}`;
    },
  );
  const lines = [`error: ${text}`];
  if (site.file && site.line) {
    const location = { file: displayPath(site.file), line: site.line };
    lines.push(
      `  at ${location.file}:${location.line}`,
      `  ${location.line} | ${printable(sourceLines()(location)?.trim() ?? '')}`,
    );
  }
  return `${lines.join('\n')}\n`;
}
