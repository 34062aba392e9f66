// Keeps values that may be secret out of what is passed around.
import { asMap, eachString, getIn, groupBy, isContainer, type Json, type JsonMap, type Path } from '../base/json';
import type { ResolvedBundle } from './bundle';
import { mapChildren, setIn } from './origins';
import { pureReference } from './references';
import { INSIDE_TEXT, INSIDE_VALUE, isEnvironmentPlace, isSecretName, isSecretPlace, NO_SECRET } from './secret-forms';

/** A shorter value would be found in words that have nothing to do with it. */
const SHORTEST = 6;
/** A message cuts a long value short, so it is looked for by its start too. */
const START = 100;

function replaceSecrets(text: string, pattern: RegExp, replace: (secret: string) => string): string {
  return text.replace(pattern, (found) => (NO_SECRET.test(found) ? found : replace(found)));
}

/** Text without the credentials that show by their form. */
export const withoutCredentials = (text: string): string => replaceSecrets(text, INSIDE_TEXT, () => '(hidden)');

/** Whether a field of a mapping, or an item of a list, is a secret by its name or by the one beside it. */
function isNamedSecret(container: Json[] | JsonMap, key: string | number): boolean {
  if (Array.isArray(container)) return /^-[^=]*$/.test(`${container[+key - 1]}`) && isSecretName(container[+key - 1]);
  return isSecretName(key) || (key === 'default' && isSecretName(container.name));
}

/** The variables that are named like a secret, or that are the whole value of one. */
function secretVariables(document: JsonMap): Set<string> {
  const names = new Set(Object.keys(asMap(document.variables)).filter(isSecretName));
  eachString(document, '${var.', (text, path) => {
    const [, name, field] = pureReference(text)?.path ?? [];
    const place = path[0] === 'targets' ? path.slice(2) : path;
    const isSecret = isSecretPlace(place) || (place[0] === 'variables' && place.some(isSecretName));
    if (name !== undefined && field === undefined && isSecret) names.add(String(name));
  });
  return names;
}

/** A message with each of some values taken out, or what is left of one that the message has cut short. */
function censorOf(values: Iterable<string>): (message: string) => string {
  const long = [...values].filter(({ length }) => length >= SHORTEST).sort((a, b) => b.length - a.length);
  const byStart = groupBy(long, (value) => value.slice(0, SHORTEST));
  const lengthAt = (message: string, at: number): number => {
    const value = byStart
      .get(message.slice(at, at + SHORTEST))
      ?.find((one) => message.startsWith(one.slice(0, START), at));
    let length = 0;
    while (value && length < value.length && value[length] === message[at + length]) length++;
    return length;
  };
  return (message) => {
    let result = '';
    for (let at = 0; at < message.length; ) {
      const length = lengthAt(message, at);
      result += length ? '(hidden)' : message[at];
      at += length || 1;
    }
    return result;
  };
}

/** Puts `(hidden 1)` and so on in place of values. Equal ones get one number, so a difference still shows. */
export class Secrets {
  private readonly numbers = new Map<string, number>();
  /** Those that are more than the value of some environment variable, which is often a plain word. */
  private readonly sure = new Set<string>();

  /** A bundle's document without the secrets in its variables, so that they reach none of the places that use them. */
  hideInVariables(document: JsonMap): JsonMap {
    const secret = secretVariables(document);
    const hideIn = (variables: JsonMap): JsonMap =>
      mapChildren(variables, (variable, name) => {
        const hide = (value: Json): Json => {
          if (secret.has(`${name}`)) return this.hideAll(value);
          return isContainer(value) ? this.walk(value, []) : value;
        };
        if (!isContainer(variable)) return hide(variable);
        return mapChildren(variable, (value, field) =>
          field === 'default' || field === 'value' ? hide(value) : value,
        );
      });
    const places = [
      ['variables'],
      ...Object.keys(asMap(document.targets)).map((name) => ['targets', name, 'variables']),
    ];
    return places.reduce((result, place) => {
      const variables = asMap(getIn(document, place));
      const hidden = hideIn(variables);
      return hidden === variables ? result : setIn(result, place, hidden);
    }, document);
  }

  /** The same target without the values that may be secret. What does not change is not copied. */
  hideIn(bundle: ResolvedBundle): ResolvedBundle {
    return this.walk(bundle as unknown as JsonMap, []) as unknown as ResolvedBundle;
  }

  /** Takes out of a message what has been hidden so far: all of it, or only what is `sure` to be secret. */
  censor(which: 'all' | 'sure'): (message: string) => string {
    return censorOf(which === 'all' ? this.numbers.keys() : this.sure);
  }

  private hide(value: Json, isSure: boolean): Json {
    const text = `${value}`;
    if (value === null || NO_SECRET.test(text)) return value;
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size + 1);
    if (isSure) this.sure.add(text);
    return `(hidden ${this.numbers.get(text)})`;
  }

  private hideAll(value: Json): Json {
    return isContainer(value) ? mapChildren(value, (child) => this.hideAll(child)) : this.hide(value, true);
  }

  private walk(container: Json[] | JsonMap, path: Path): Json[] | JsonMap {
    return mapChildren(container, (value, key) => {
      const place = [...path, key];
      if (isContainer(value)) return this.walk(value, place);
      if (isNamedSecret(container, key) || isSecretPlace(place)) return this.hide(value, true);
      if (isEnvironmentPlace(place)) return this.hide(value, false);
      return typeof value === 'string'
        ? replaceSecrets(value, INSIDE_VALUE, (one) => `${this.hide(one, true)}`)
        : value;
    });
  }
}
