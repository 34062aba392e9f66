// What the place of a value says about it, by the schema and by the names on the way there.
import { get, type Json, type JsonMap } from '../../base/json';
import { memoByText } from '../../base/memo';
import { childType, type Type } from '../../schema/types';
import { announcesSecret, isSecretName } from './forms';

/** A place in a bundle. */
export interface Spot {
  readonly type: Type;
  /** A `name` says which thing is meant, as an id, a path or a cron expression does. `text` may be anything. */
  readonly holds: 'name' | 'text' | 'environment' | 'secret';
}

/** Whether whatever stands in a place is hidden. */
export const isGuarded = ({ holds }: Spot): boolean => holds === 'environment' || holds === 'secret';

/** The fields of the schema that hold names, or mappings of them. Any other that takes a string takes free text. */
const NAME_FIELDS = [
  '(?:^|_)(?:ids?|keys?|names?|paths?|files?|directory|url|uri|arn|location|version|catalog|schema|table|dependencies)$',
  '^(?:on_|git_|quartz_)',
  '^(?:workspace|bundle|target|sync|lookup|include|exclude|name_prefix|principal|destination|entry_point)$',
  '^(?:whl|jar|egg|package|coordinates|requirements|repo)$',
].join('|');
const isNameField = memoByText((field) => new RegExp(NAME_FIELDS).test(field));

/** The fields that hold environment variables, misspelt ones too. */
const isEnvironment = memoByText((field) => /env(?:ironment)?_?var(?:iable)?s?$/i.test(field));
/** The fields that stand beside the value of a secret or of an environment variable, and only describe it. */
const LABELS = ['name', 'description', 'type', 'lookup', 'value_from', 'files', 'environment_variables_key'];
/** The fields whose value is named by another beside them. */
const NAMED_BY = new Map([
  ['default', ['name']],
  ['value', ['name', 'key']],
  ['string_value', ['name']],
  ['right', ['left']],
]);

/** Whether a type is one of the schema's own structures, or holds them. The key of a job does not name a value. */
function isStructure(type: Type): boolean {
  if (type.kind === 'list' || type.kind === 'map') return type.item.kind === 'object';
  return type.kind === 'object' && type.name !== 'Variable' && type.name !== 'TargetVariable';
}

function isNamedSecret({ type }: Spot, container: unknown, key: string | number, known: ReadonlySet<string>): boolean {
  const isSecret = (name: Json | undefined): boolean =>
    typeof name === 'string' && (isSecretName(name) || known.has(name));
  if (typeof key === 'number') return announcesSecret(`${get(container, key - 1) ?? ''}`);
  if (key === 'value' && type.name === 'Secret') return true;
  if (NAMED_BY.get(key)?.some((field) => isSecret(get(container, field)))) return true;
  // In the schema, `key` is that of a tag or of a stored secret.
  return type.kind !== 'object' || key === 'inputs' ? isSecret(key) : key !== 'key' && isSecretName(key);
}

/** The place of a field, an entry or an item. `known` are names that do not look secret, and whose values are. */
export function spotIn(
  parent: Spot,
  container: Json[] | JsonMap | undefined,
  key: string | number,
  known: ReadonlySet<string>,
): Spot {
  const [type, field, isField] = [childType(parent.type, key), `${key}`, parent.type.kind === 'object'];
  const at = (holds: Spot['holds']): Spot => ({ type, holds });
  if (!isStructure(type) && isNamedSecret(parent, container, key, known)) return at('secret');
  if (isGuarded(parent)) return at(isField && LABELS.includes(field) ? 'name' : parent.holds);
  const isResource = parent.type.kind === 'map' && isStructure(type);
  if ((isEnvironment(field) && !isResource) || (isField && field === 'env')) return at('environment');
  if (!isField) return at(parent.type.kind === 'map' ? 'text' : parent.holds);
  const isFixed = type.kind === 'string' && (type.values || type.format);
  return at(isFixed || parent.holds === 'name' || isNameField(field) ? 'name' : 'text');
}
