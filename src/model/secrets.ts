// Keeps values that may be secret out of what is passed around. It errs on the side of hiding.
import { asMap, eachString, get, isContainer, type Json, type JsonMap, type Path } from '../base/json';
import type { ResolvedBundle } from './bundle';
import { mapChildren } from './origins';
import { findReferences } from './references';

/** Everything in these is hidden, but for the names. */
const ENVIRONMENTS = ['spark_env_vars', 'environment_vars', 'environment_variables'];
/** The fields beside the values in a list of environment variables. */
const LABELS = ['environment_variables_key', 'files'];

const WORDS = [
  'secret|pass(?:word|wd|phrase)|pwd|token|credentials?|authorization|plaintext|connection[-_]?string',
  '(?:api|access|private|secret|account|signing|encryption)[-_.]?key(?:[-_]?id)?',
].join('|');
const SECRET_NAME = new RegExp(
  String.raw`(?:${WORDS}|(?<![a-z])(?:pat|sas|pass))$|\.(?:account\.key|client\.secret|sas)\.|analytics_primary_key`,
  'i',
);

/** What gives itself away inside any text. The part before it stays. */
const INSIDE_TEXT = new RegExp(
  [
    String.raw`(?<=://[^\s/:@]{1,200}:)[^\s/@]+(?=@)`,
    String.raw`(?<=(?:${WORDS}|[?&]sig)=)(?:"[^"]*"|'[^']*'|[^\s&;"']+)`,
    String.raw`(?<="[\w.-]{0,60}(?:${WORDS})": ?")[^"]+`,
    String.raw`(?<=--[\w-]{0,60}(?:${WORDS}) )[^\s-]\S*`,
    String.raw`(?<=\bBearer )[\w.~+/=-]{8,}`,
    String.raw`\{\{secrets/[^{}]*\}\}`,
    String.raw`\b(?:dapi|dose)[\da-f]{32}\S*|\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,}|\bAKIA[A-Z\d]{16}`,
    String.raw`(?<=hooks\.slack\.com/)\S+`,
  ].join('|'),
  'gi',
);

/** A reference that is left is no value, and nor is what stands for one already. */
const NO_VALUE = /^['"]?(?:\(hidden(?: \d+)?\)?|\$\{(?:var|resources|workspace)\.[^{}]*\})['"]?$/;

/** A shorter value would be found in words that have nothing to do with it. */
const SHORTEST = 6;
/** A message cuts a long value short, so it is looked for by its start too. */
const START = 100;

/** Whether a name, such as `db_password` or `--api-key`, says that its value is secret. */
export const isSecretName = (name: unknown): boolean => typeof name === 'string' && SECRET_NAME.test(name);

/** `text` with what looks like a secret replaced. */
function replaceSecrets(text: string, replace: (secret: string) => string): string {
  return text.replace(INSIDE_TEXT, (found) => (NO_VALUE.test(found) ? found : replace(found)));
}

/** Whether a field of a mapping, or an item of a list, is a secret by its name or by the one beside it. */
function isNamedSecret(container: Json[] | JsonMap, key: string | number): boolean {
  if (Array.isArray(container)) return /^-[^=]*$/.test(`${container[+key - 1]}`) && isSecretName(container[+key - 1]);
  return isSecretName(key) || (key === 'default' && isSecretName(container.name));
}

/** Whether a place of a resource, from `resources` on, holds what is hidden whatever its name. */
function isSecretPlace([, kind, , ...inside]: Path): boolean {
  const [field] = inside;
  if (kind === 'secrets' && field === 'value') return true;
  if (kind === 'apps' && inside.includes('env')) return inside.at(-1) === 'value';
  return inside.some((step) => ENVIRONMENTS.includes(`${step}`)) && !inside.some((step) => LABELS.includes(`${step}`));
}

/** The names of a bundle's variables that are secret by their name, or that give a secret its value. */
export function secretVariables(document: JsonMap): string[] {
  const names = Object.keys(asMap(document.variables)).filter(isSecretName);
  for (const layer of [document, ...Object.values(asMap(document.targets))]) {
    eachString(get(get(layer, 'resources'), 'secrets'), '${', (text, [, field]) => {
      if (field === 'value') names.push(...findReferences(text).map(({ path }) => String(path[1])));
    });
  }
  return names;
}

/** Puts `(hidden 1)` and so on in place of values. Equal ones get one number, so a difference still shows. */
export class Secrets {
  private readonly numbers = new Map<string, number>();
  private known?: RegExp;

  /** The same target without the values that may be secret. What does not change is not copied. */
  hideIn(bundle: ResolvedBundle): ResolvedBundle {
    return this.walk(bundle as unknown as JsonMap, []) as unknown as ResolvedBundle;
  }

  /** Text without what looks like a secret. */
  static scrub(text: string): string {
    return replaceSecrets(text, () => '(hidden)');
  }

  /** A message without the values that have been hidden so far, nor what looks like a secret. */
  hideInMessage(text: string): string {
    this.known ??= this.pattern();
    return Secrets.scrub(text.replace(this.known, '(hidden)'));
  }

  /** Whether what a finding says of a place, in a target or its overlay, may quote a value that is hidden. */
  static covers(path: Path): boolean {
    const place = path[0] === 'targets' ? path.slice(2) : path;
    return place[0] === 'resources' && (isSecretName(place.slice(3).at(-1)) || isSecretPlace(place));
  }

  private pattern(): RegExp {
    const texts = [...this.numbers.keys()].filter(({ length }) => length >= SHORTEST);
    const escaped = [...texts, ...texts.map((text) => text.slice(0, START))]
      .sort((a, b) => b.length - a.length)
      .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') + (text.length === START ? "[^']*" : ''));
    return new RegExp(escaped.join('|') || '(?!)', 'g');
  }

  private hide(secret: string): string {
    if (!this.numbers.has(secret)) {
      this.numbers.set(secret, this.numbers.size + 1);
      this.known = undefined;
    }
    return `(hidden ${this.numbers.get(secret)})`;
  }

  private walk(container: Json[] | JsonMap, path: (string | number)[]): Json[] | JsonMap {
    const isResource = path[0] === 'resources';
    return mapChildren(container, (value, key) => {
      if (isContainer(value)) return this.walk(value, [...path, key]);
      if (value === null || typeof value === 'boolean' || value === '' || NO_VALUE.test(`${value}`)) return value;
      if (isNamedSecret(container, key) || (isResource && isSecretPlace([...path, key]))) return this.hide(`${value}`);
      return typeof value === 'string' ? replaceSecrets(value, (secret) => this.hide(secret)) : value;
    });
  }
}
