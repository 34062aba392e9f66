import { type Site, userFrame } from '../../base/site';
import { didYouMean } from '../../base/suggest';

/** What the user's code has thrown, and at which of its lines. */
export function explainThrown(thrown: unknown): { message: string; site: Site } {
  const { message = String(thrown), stack } = (thrown ?? {}) as Partial<Error>;
  const syntax = /^(?:ParseError|\w+): (.*?)\s*\n\s*(.+):(\d+):\d+\s*$/s.exec(message);
  // The loader does not check imports, so a misspelt one shows as an undefined member of the module.
  const text = (syntax?.[1] ?? message.replace(/\nRequire stack:.*/s, '')).replace(
    /^(?:\(0 , )?_lakeflowCdk\.(\w+)\)? is not a (?:constructor|function)$/,
    (whole, name) => {
      const names = Object.keys(require('../../index'));
      return names.includes(name)
        ? whole
        : `lakeflow-cdk exports no '${name}'; ${didYouMean(name, names, 'see API.md')}`;
    },
  );
  return { message: text, site: syntax ? { file: syntax[2], line: Number(syntax[3]) } : userFrame(stack) };
}
