import { findReferences, replaceReferences } from '../references';

/** A letter that stands for a reference while the text around it is rewritten. Nobody writes it in a name. */
const HELD = '\u{10000}';

/** `text` passed through `rewrite`, but for the references in it, whose values are not known yet. */
function aroundReferences(text: string, rewrite: (text: string) => string): string {
  const references = findReferences(text);
  return rewrite(replaceReferences(text, () => HELD)).replaceAll(HELD, () => references.shift()?.text ?? '_');
}

/** Text in lower case, with one `_` for each run of other characters than letters and digits, and none at the ends. */
export function asIdentifier(text: string): string {
  return aroundReferences(text, (plain) =>
    plain
      .toLowerCase()
      .replace(/[^\p{L}\p{Nd}]+/gu, '_')
      .replace(/^_|_$/g, ''),
  );
}

/** A name prefix for names that hold no spaces or brackets: `[dev ann] ` as `dev_ann_`, and `test_` as `test`. */
export function identifierPrefix(prefix: string): string {
  return asIdentifier(prefix.replaceAll('[', '')) + (/\][ []*$/.test(prefix) ? '_' : '');
}

const withoutMarks = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{Mn}/gu, '')
    .normalize('NFC');
const latin = (text: string): string => text.replace(/[^ -~\u00a0-\u00ff\u{10000}]/gu, '_');

/** A tag's key or value in the characters that the workspace's cloud allows. Without a host, that is taken to be AWS. */
export function cloudTag(text: string, part: 'key' | 'value', host = ''): string {
  return aroundReferences(text, (plain) => {
    if (/\.(?:azuredatabricks\.net|databricks\.azure\.\w+)\b/.test(host))
      return part === 'key' ? latin(plain).replace(/[<>*&%;\\/+?]/g, '_') : latin(plain);
    if (!/\.gcp\.databricks\.com\b/.test(host)) return latin(withoutMarks(plain)).replace(/[^\p{L}\d\s+=.:/@-]/gu, '_');
    return withoutMarks(plain)
      .replace(/[^\w.\u{10000}-]/gu, '_')
      .replace(/^[-_.]+|(?<![-_.])[-_.]+$/g, '');
  });
}
