import { get, isContainer, type Json, keysOf, type Path } from '../../base/json';
import type { Finding } from '../findings';
import { type Origin, originsOnPath } from '../origins';

const HALF = /\p{Cs}/u;
/** How much of the text before a half a message shows. */
const SHOWN = 30;

/** Whether `text` holds a lone surrogate, which UTF-8 has no bytes for and the CLI takes no escape for. */
export const hasHalfCharacter = (text: string): boolean => HALF.test(text);

/** The finding for a text that {@link hasHalfCharacter}. */
export function halfCharacter(text: string, origins: readonly Origin[], path: Path = []): Finding {
  const index = text.search(HALF);
  const before = [...text.slice(0, index)].slice(-SHOWN).join('');
  return {
    rule: 'invalid-value',
    message: `${JSON.stringify(before + text[index])} holds half of a character, which cannot be written to a file`,
    hint: "cut text by whole characters, as in [...text].slice(0, 10).join('')",
    path,
    origins,
  };
}

/** A finding for each key and value of a document that holds half of a character. */
export function halfCharactersIn(document: Json): Finding[] {
  const findings: Finding[] = [];
  const visit = (value: unknown, path: Path): void => {
    if (isContainer(value)) {
      for (const key of keysOf(value)) for (const part of [key, get(value, key)]) visit(part, [...path, key]);
    } else if (typeof value === 'string' && hasHalfCharacter(value))
      findings.push(halfCharacter(value, originsOnPath(document, path), path));
  };
  visit(document, []);
  return findings;
}
