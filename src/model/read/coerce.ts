import { groupBy, isContainer, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { likeliest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { childType, type ObjectType, type Schema, type Type } from '../../schema/types';
import type { Finding, Log, Wording } from '../findings';
import { copy, describeOrigin, mapChildren, mark, markAt, type Origin, originAt, originOf } from '../origins';
import { pureReference } from '../references';
import { LIST_KEYS } from '../resolve/merge';
import { convertScalar, scalarText } from './scalars';
import { syntaxAt } from './syntax';

/** Fields that the CLI accepts and then overwrites. They appear in YAML exported from a workspace. */
const STAMPED: Readonly<Record<string, readonly string[] | undefined>> = {
  Job: ['deployment', 'edit_mode', 'format'],
  Pipeline: ['deployment'],
};

/** A reference to a key that references cannot name. A rule explains that better than a type error would. */
const MEANT_AS_REFERENCE = /^\$\{(?:resources|var)\.[^${}]*\}$/;

const EXPECTED = {
  string: 'a string',
  int: 'a whole number',
  float: 'a number',
  bool: 'true or false',
  list: 'a list',
};

/** What a value is, for a message. */
export function describeValue(value: unknown): string {
  if (isContainer(value)) return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'string' ? quoted(value) : String(value);
}

/** The last name of a path, and whether that is a field of the schema and not a key of the user's. */
interface Name {
  readonly field: string;
  readonly isField: boolean;
}

function lastName(path: Path, { root }: Schema): Name {
  const index = path.findLastIndex((key) => typeof key === 'string');
  return {
    field: String(path[index] ?? 'the file'),
    isField: path.slice(0, index).reduce(childType, root).kind === 'object',
  };
}

/** The message and hint for a value that does not fit its field. */
function wrongType(
  { field, isField }: Name,
  type: Type,
  value: unknown,
  isItem: boolean,
): { message: Wording; hint: Wording } {
  const expected = EXPECTED[type.kind as keyof typeof EXPECTED] ?? 'a mapping';
  const item = childType(type, 0);
  let hint: Wording = `write ${expected}`;
  if (type.kind === 'int' && typeof value === 'number' && Number.isInteger(value)) {
    hint = 'a number this large has lost digits; write it as a string or a bigint';
  } else if (typeof value === 'string' && value.includes(':\u00a0')) {
    hint = 'there is a no-break space after the colon; replace it with an ordinary one';
  } else if (field === 'job_id') hint = 'write the numeric id, or refer to the job, as in ${resources.jobs.<key>.id}';
  else if (typeof value === 'string' && value.includes('${'))
    hint = 'only a reference that is the whole value can stand here';
  else if (type.kind === 'list' && item.kind === 'object' && item.required.length) {
    hint = (spell) => `write a list of items that each have ${item.required.map(spell).join(' and ')}`;
  }
  if (isItem && type.kind === 'object' && type.required.length && typeof value === 'string')
    hint = `write - ${type.required[0]}: ${value}`;
  return {
    message: (spell) =>
      `${isItem ? 'an item of ' : ''}${isField ? spell(field) : `\`${field}\``} must be ${expected}, but is ${describeValue(value)}`,
    hint,
  };
}

/** The finding for unquoted text that becomes other text in a string, if `origin` is such a scalar. */
export function misread(
  value: Json,
  origin: Origin | undefined,
  name: string,
): Omit<Finding, 'path' | 'origins'> | undefined {
  const { text } = syntaxAt(origin);
  if (text === undefined || value === null || isContainer(value) || text === scalarText(value)) return undefined;
  // 0.80 and 1.0 mean the same without their last zero, unless they are a version or an id.
  const isQuantity = /^-?(?:0\.\d+|(?:0|[1-9]\d*)\.0+)$/.test(text) && !/version|id$/i.test(name);
  const isBoolean = typeof value === 'boolean';
  return {
    rule: 'misread-scalar',
    severity: isBoolean || isQuantity ? 'warning' : undefined,
    message: `unquoted ${text.slice(0, 120)} is read as a ${isBoolean ? 'boolean' : 'number'}, and sent as ${quoted(scalarText(value))}`,
    hint: `put it in quotes: "${text.slice(0, 120)}"`,
  };
}

/** Gives values the types of the schema as the CLI does, and reports each value that the CLI would drop or change. */
export class Coercion {
  private path: (string | number)[] = [];
  /** The containers on the way to the current place, one for each step of `path` below the start. */
  private parents: (Json[] | JsonMap)[] = [];
  private outer: readonly Origin[] = [];

  constructor(
    private readonly log: Log,
    private readonly schema: Schema,
    /** Drops fields that the schema lacks, as a CLI of the schema's version does. They are reported either way. */
    private readonly dropUnknown = false,
  ) {}

  /** `value` with the types of `type`, or `undefined` if it does not fit. `origins` lead to its place, `path`. */
  run(value: Json, type: Type, path: Path = [], origins: readonly Origin[] = []): Json | undefined {
    [this.path, this.parents, this.outer] = [[...path], [], origins];
    return this.coerce(value, type);
  }

  private origins(): Origin[] {
    const start = this.path.length - this.parents.length;
    const inner = this.parents.map((parent, index) => originAt(parent, this.path[start + index]));
    return [...this.outer, originOf(this.parents[0]), ...inner].filter((origin) => origin !== undefined);
  }

  private note(finding: Omit<Finding, 'path' | 'origins'>): undefined {
    this.log.report({ ...finding, path: [...this.path], origins: this.origins() });
  }

  private coerce(value: Json, type: Type): Json | undefined {
    if (type.kind === 'any') return value;
    const isScalarField = type.kind !== 'object' && type.kind !== 'list' && type.kind !== 'map';
    if (value === null) {
      if (!isScalarField) return Array.isArray(this.parents.at(-1)) ? undefined : null;
      if (!this.path.includes('resources')) return undefined;
      return this.note({
        rule: 'empty-value',
        message: `\`${lastName(this.path, this.schema).field}\` has no value, so the CLI drops it`,
        hint: 'write a value ("" for empty text) or remove the line; null does not remove an inherited value',
      });
    }
    if (typeof value === 'string' && (type.kind === 'string' || pureReference(value) || MEANT_AS_REFERENCE.test(value)))
      return value;
    let result: Json | undefined;
    if (!isContainer(value)) {
      result = isScalarField ? convertScalar(value, type.kind as 'string') : undefined;
      const changed =
        type.kind === 'string'
          ? misread(value, this.origins().at(-1), lastName(this.path, this.schema).field)
          : undefined;
      if (changed) this.note(changed);
    } else if (!isScalarField && Array.isArray(value) === (type.kind === 'list')) {
      result = this.children(value, type);
    }
    return (
      result ??
      this.note({
        rule: 'wrong-type',
        ...wrongType(lastName(this.path, this.schema), type, value, typeof this.path.at(-1) === 'number'),
      })
    );
  }

  private children(container: Json[] | JsonMap, type: Type): Json {
    this.parents.push(container);
    const result = mapChildren(container, (child, key, edit) => {
      if (typeof child === 'string' && childType(type, key).kind === 'string') return child;
      this.path.push(key);
      const known = type.kind !== 'object' || type.fields.has(key as string);
      const changed = known
        ? this.coerce(child, childType(type, key))
        : this.unknownField(child, key as string, type, edit);
      const origin = changed === undefined && known ? this.origins().at(-1) : undefined;
      const severity = child === null ? 'warning' : 'error';
      if (origin)
        markAt(edit(), key, this.log.flawed(origin, { cause: 'reported', severity, dropped: child ?? undefined }));
      this.path.pop();
      return changed;
    });
    const checked = Array.isArray(result) && result.length > 1 ? this.checkKeys(result, type) : result;
    this.parents.pop();
    return checked;
  }

  private unknownField(value: Json, key: string, type: ObjectType, edit: () => object): Json | undefined {
    if (!STAMPED[type.name]?.includes(key)) {
      const meant = likeliest(key, type.fields.keys());
      const origin = this.origins().at(-1);
      if (syntaxAt(origin).anchors) return undefined;
      this.note({
        rule: 'unknown-field',
        message: `${quoted(key)} is not a field of ${type.name === 'Root' ? 'a bundle' : type.name}, so the CLI drops it`,
        hint: meant
          ? `did you mean '${meant}'?`
          : 'remove it, or acknowledge this if your CLI is newer and knows the field',
      });
      if (meant && origin && !Object.hasOwn(this.parents.at(-1) as object, meant))
        markAt(edit(), meant, this.log.flawed(origin, { cause: 'misspelt' }));
    }
    return this.dropUnknown ? undefined : value;
  }

  /** Two items of one written list with the same key are fused by the CLI, which nobody means. */
  private checkKeys(list: Json[], type: Type): Json[] {
    const key = LIST_KEYS[type.name];
    if (!key || key.field === 'principal') return list;
    let result = list;
    const byKey = groupBy(list.keys(), (index) => (isMap(list[index]) ? key.of(list[index]) : ''));
    for (const [name, [first, ...others]] of byKey) {
      if (!name || !others.length || !isMap(list[first])) continue;
      const origin = originOf(list[first]);
      for (const other of others) {
        this.path.push(other);
        this.parents[this.parents.length - 1] = list;
        this.note({
          rule: 'duplicate-key',
          message: (spell) =>
            `the ${spell(key.field)} ${quoted(name)} is also used at ${describeOrigin(origin)}, and the CLI would fuse the two`,
          hint: 'give each its own key',
        });
        this.path.pop();
      }
      if (result === list) result = copy(list);
      result[first] = mark(
        copy(list[first]),
        origin && this.log.flawed(origin, { cause: 'reported', severity: 'error' }),
      );
    }
    return result;
  }
}
