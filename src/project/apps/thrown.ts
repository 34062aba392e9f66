import { InputError, UsageError } from '../../base/errors';
import { type Site, userFrame } from '../../base/site';
import { didYouMean } from '../../base/suggest';
import type { Diagnostic } from '../../model/diagnostics';
import { ValidationError } from '../../synth/validation-error';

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

/** What has been thrown, as data that another process can read. */
export type PackedThrown =
  | { readonly kind: 'validation'; readonly diagnostics: Diagnostic[] }
  | { readonly kind: 'usage' | 'input' | 'other'; readonly message: string; readonly stack?: string };

export function packThrown(thrown: unknown): PackedThrown {
  if (thrown instanceof ValidationError) return { kind: 'validation', diagnostics: thrown.diagnostics };
  const { message = String(thrown), stack } = (thrown ?? {}) as Partial<Error>;
  const kind = thrown instanceof UsageError ? 'usage' : thrown instanceof InputError ? 'input' : 'other';
  return { kind, message: String(message), stack: stack && String(stack) };
}

export function unpackThrown(packed: PackedThrown): Error {
  if (packed.kind === 'validation') return new ValidationError(packed.diagnostics);
  const Class = { usage: UsageError, input: InputError, other: Error }[packed.kind];
  return Object.assign(new Class(packed.message), { stack: packed.stack });
}
