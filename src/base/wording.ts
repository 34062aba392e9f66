/** `a, b and c`, cut short after `most` items. */
export function listed(items: readonly string[], conjunction = 'and', most = 12): string {
  if (items.length > most) return `${items.slice(0, most).join(', ')} ${conjunction} ${items.length - most} more`;
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** A user's text in quotes for a message, cut short if it is long. */
export function quoted(text: unknown): string {
  const whole = String(text);
  return `'${whole.length > 120 ? `${whole.slice(0, 117).replace(/[\ud800-\udbff]$/, '')}...` : whole}'`;
}

/** `1,200`. Asking `Intl` for it would take a twentieth of a small synth. */
export function withCommas(count: number): string {
  return String(count).replace(/(?<=^-?\d+)(?=(?:\d{3})+(?:\.|$))/g, ',');
}

/** `1 job`, `1,200 jobs`. */
export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A character as JSON and YAML escape it, such as `\u2028`. */
export const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text with its control characters spelt out, so that it stays on its line and cannot steer a terminal or a CI log. */
export function printable(text: string): string {
  const short: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': ' ' };
  return text.replace(/[\p{Cc}\u2028\u2029]/gu, (char) => short[char] ?? unicodeEscape(char));
}

/** A text up to the end of its first sentence. */
export function firstSentence(text: string): string {
  return text.split(/(?<=\.) (?=[A-Z`])/, 1)[0];
}
