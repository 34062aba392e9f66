// Keeps values that may be secret out of what leaves the machine.
import { getIn, isContainer, type Json, type JsonMap, type Path } from '../../base/json';
import { memoByText } from '../../base/memo';
import type { Type } from '../../schema/types';
import type { BundleSource } from '../bundle';
import { mapChildren, setIn } from '../origins';
import { holdsCredential, holdsSecret, isBlank, isHarmless, isSecretName, looksSecret } from './forms';
import { isGuarded, type Spot, spotIn } from './places';
import { SecretUses } from './uses';

/** What {@link Secrets} goes by, beside the bundles. */
export interface SecretOptions {
  /** The environment of the command, from which an app may have taken a value. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Shows free text that is not known to be harmless, unless it looks secret. */
  readonly showsValues?: boolean;
}

/** A shorter secret would be found in values that have nothing to do with it. */
const SHORTEST = 6;
const PLACEHOLDER = /\$\{hidden\.n(\d+)\}/gi;
/** A word of a sentence, with what belongs to it as a value. */
const WORD = /(?:\bBearer |="[^"]*"|='[^']*'|[^\s'"`])+/gi;

/**
 * Puts placeholders in place of values. A placeholder is a reference, so whatever reads it takes the value as unknown
 * until deploy time. Equal values get the same one, so a difference still shows.
 */
export class Secrets {
  readonly uses: SecretUses;
  private readonly numbers = new Map<string, number>();
  private readonly isOpenName = memoByText((text) => !holdsSecret(text));
  private readonly isOpenText: (text: string) => boolean;
  /** Values that are secret in one place, and so in every other. */
  private readonly known = new Set<string>();

  constructor(sources: readonly BundleSource[], { env = {}, showsValues }: SecretOptions = {}) {
    this.isOpenText = memoByText(showsValues ? (text) => !looksSecret(text) : isHarmless);
    this.uses = new SecretUses(sources, (text, spot) => this.hides(text, spot));
    const fromEnvironment = Object.keys(env).flatMap((name) =>
      isSecretName(name) && !/^(?:OLD)?PWD$/.test(name) ? (env[name] ?? []) : [],
    );
    for (const value of [...this.uses.secrets, ...fromEnvironment]) if (value.length >= SHORTEST) this.known.add(value);
  }

  /** Whether free text may be shown. */
  readonly shows = (text: string): boolean => this.isOpenText(text) && !(this.known.size && this.holdsKnown(text));

  /** Whether all that stands at a path of a document is hidden, whatever it is. */
  guards(type: Type, path: Path): boolean {
    const step = (spot: Spot, key: string | number): Spot => spotIn(spot, undefined, key, this.uses.parameters);
    return isGuarded(path.reduce(step, { type, holds: 'text' }));
  }

  /** Whether a variable that is no secret is hidden all the same, since it supplies an environment variable. */
  hidesForEnvironment(name: string): boolean {
    const { values, variables } = this.uses;
    return values.has(name) && variables.environment.has(name) && !variables.secret.has(name);
  }

  /** A document without the hidden values of a target's variables, so that those reach none of the places that use them. */
  hideInVariables(document: JsonMap, target: string, resolved: () => unknown): JsonMap {
    let result = document;
    for (const [name, values] of this.uses.values) {
      const hide = (value: Json, path: Path): Json => {
        if (isContainer(value)) return mapChildren(value, (child, key) => hide(child, [...path, key]));
        const text = `${value}`;
        // It changes with what it refers to.
        const whole = (): string => `${getIn(resolved(), [name, 'default', ...path]) ?? text}`;
        return values.has(text) ? this.placeholder(text.includes('${') ? whole() : text) : value;
      };
      for (const place of placesOf(name, target)) {
        const value = getIn(document, place);
        const hidden = value === undefined ? value : hide(value, []);
        if (hidden !== value) result = setIn(result, place, hidden);
      }
    }
    return result;
  }

  /** A part of the model without the values that may be secret. What does not change is not copied. */
  hideIn<T extends object>(part: T, type: Type): T {
    return this.walk(part as JsonMap, { type, holds: 'text' }) as T;
  }

  /**
   * Text as it is shown, with `(hidden 1)` for a placeholder. What was read from code, and the keys of mappings, have
   * been through no other check, so a word that holds a credential is hidden here.
   */
  readonly spell = (text: string): string => {
    const hide = (word: string): string => (holdsCredential(word) ? this.placeholder(word) : word);
    return (holdsCredential(text) ? text.replace(WORD, hide) : text).replace(PLACEHOLDER, '(hidden $1)');
  };

  private readonly holdsKnown = memoByText((text) =>
    [text, ...text.split(/[^\w.-]+/)].some((word) => this.known.has(word)),
  );

  private hides(text: string, spot: Spot): boolean {
    return isGuarded(spot) || !(spot.holds === 'name' ? this.isOpenName(text) : this.shows(text));
  }

  private placeholder(text: string): string {
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size + 1);
    return `\${hidden.n${this.numbers.get(text)}}`;
  }

  private walk(container: Json[] | JsonMap, spot: Spot): Json {
    return mapChildren(container, (value, key) => {
      const inner = spotIn(spot, container, key, this.uses.parameters);
      if (isContainer(value)) return this.walk(value, inner);
      const text = `${value ?? ''}`;
      return this.hides(text, inner) && !isBlank(text) ? this.placeholder(text) : value;
    });
  }
}

/** Where a variable may get its value for a target. */
const placesOf = (name: string, target: string): Path[] =>
  [[], ['targets', target]].flatMap((layer) =>
    ['default', 'value'].map((field) => [...layer, 'variables', name, field]),
  );
