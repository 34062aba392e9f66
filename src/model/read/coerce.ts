import {
  asMap,
  fingerprint,
  get,
  groupBy,
  isContainer,
  isMap,
  type Json,
  type JsonMap,
  keysOf,
  type Path,
} from '../../base/json';
import { quoted } from '../../base/wording';
import { accepts, childType, type ObjectType, type ScalarType, type Schema, type Type } from '../../schema/types';
import { type Finding, type Log, type Wording, withTaskKeys } from '../findings';
import { mendName } from '../mends';
import {
  copy,
  describeOrigin,
  mapChildren,
  mark,
  markAt,
  type Origin,
  originAt,
  originOf,
  originsOnPath,
} from '../origins';
import { pureReference } from '../references';
import { LIST_KEYS } from '../resolve/merge';
import { formatProblem } from './time-formats';
import { unknownField } from './unknown-fields';
import { convertScalar, scalarText } from './yaml/scalars';
import { syntaxAt } from './yaml/syntax';

/** Fields that the CLI accepts and then overwrites. They appear in YAML exported from a workspace. */
const STAMPED: Readonly<Record<string, readonly string[] | undefined>> = {
  Job: ['deployment', 'edit_mode', 'format'],
  Pipeline: ['deployment'],
};

/** A reference to a key that references cannot name. A rule explains that better than a type error would. */
const MEANT_AS_REFERENCE = /^\$\{(?:resources|var)\.[^${}]*\}$/;

const PACKAGE_KEY = /dependenc|librar|package|requirement|environment|pypi|pip\b/i;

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

const isName = (key: string | number): key is string => typeof key === 'string';
const lastName = (path: Path): string => path.findLast(isName) ?? 'the file';

/** The message and hint for a value that does not fit its field. */
function wrongType(path: Path, { root }: Schema, type: Type, value: unknown): { message: Wording; hint: Wording } {
  const [field, isItem] = [lastName(path), typeof path.at(-1) === 'number'];
  // Otherwise the name is a key of the user's, and no field of the schema.
  const isField = path.slice(0, path.findLastIndex(isName)).reduce(childType, root).kind === 'object';
  const expected = EXPECTED[type.kind as keyof typeof EXPECTED] ?? 'a mapping';
  const item = childType(type, 0);
  let hint: Wording = `write ${expected}`;
  if (type.kind === 'int' && typeof value === 'number' && Number.isInteger(value)) {
    hint = 'a number this large has lost digits; write it as a string or a bigint';
  } else if (typeof value === 'string' && value.includes(':\u00a0')) {
    hint = 'there is a no-break space after the colon; replace it with an ordinary one';
  } else if (path.includes('pipelines') && path.at(-2) === 'configuration' && PACKAGE_KEY.test(field)) {
    hint = "list packages in the `dependencies` of the pipeline's `environment`";
  } else if (field === 'job_id') hint = 'write the numeric id, or refer to the job, as in ${resources.jobs.<key>.id}';
  else if (typeof value === 'string' && value.includes('${'))
    hint = /\$\{[^}]*\$\{/.test(value)
      ? 'a reference inside another works only in text; set one variable in each target'
      : 'only a reference that is the whole value can stand here';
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

/** Whether fusing two items changes nothing: they are the same, and have no list that would double but their dependencies. */
function isHarmlessCopy(first: Json, other: Json): boolean {
  const hasList = (value: Json): boolean =>
    Array.isArray(value) || (isMap(value) && Object.values(value).some(hasList));
  return fingerprint(first) === fingerprint(other) && !hasList({ ...asMap(first), depends_on: null });
}

/** Gives values the types of the schema as the CLI does, and reports each value that the CLI would drop or change. */
export class Coercion {
  private path: (string | number)[] = [];
  /** The containers on the way to the current place, one for each step of `path` below the start. */
  private parents: (Json[] | JsonMap)[] = [];
  private outer?: JsonMap;

  constructor(
    private readonly log: Log,
    private readonly schema: Schema,
    /** Drops fields that the schema lacks, as a CLI of the schema's version does. They are reported either way. */
    private readonly dropUnknown = false,
  ) {}

  /** `value` with the types of `type`, or `undefined` if it does not fit. It stands at `path` in `outer`. */
  run(value: Json, type: Type, path: Path = [], outer?: JsonMap): Json | undefined {
    [this.path, this.parents, this.outer] = [[...path], [], outer];
    return this.coerce(value, type);
  }

  /** The steps of `path` that lead to the value in `outer`, and those inside the value. */
  private steps(): [above: Path, below: Path] {
    const start = this.path.length - this.parents.length;
    return [this.path.slice(0, start), this.path.slice(start)];
  }

  private origins(): Origin[] {
    const [above, below] = this.steps();
    const inner = [originOf(this.parents[0]), ...this.parents.map((parent, index) => originAt(parent, below[index]))];
    return [...originsOnPath(this.outer, above), ...inner].filter((origin) => origin !== undefined);
  }

  private note(finding: Omit<Finding, 'path' | 'origins'>): undefined {
    const [above, below] = this.steps();
    const path = [...withTaskKeys(this.outer, above), ...withTaskKeys(this.parents[0], below)];
    this.log.report({ ...finding, path, origins: this.origins() });
  }

  private coerce(value: Json, type: Type): Json | undefined {
    if (type.kind === 'any') return value;
    const isScalarField = type.kind !== 'object' && type.kind !== 'list' && type.kind !== 'map';
    if (value === null) {
      if (!isScalarField) return Array.isArray(this.parents.at(-1)) ? this.emptyItem(type) : null;
      return this.note({
        rule: 'empty-value',
        message: `\`${lastName(this.path)}\` has no value, so the CLI drops it`,
        hint: 'write a value ("" for empty text) or remove the line; null does not remove an inherited value',
      });
    }
    if (type.kind === 'string' && type.format && !isContainer(value))
      return this.formatted(scalarText(value), type.format);
    if (typeof value === 'string' && (type.kind === 'string' || pureReference(value) || MEANT_AS_REFERENCE.test(value)))
      return value;
    let result: Json | undefined;
    if (!isContainer(value)) {
      result = isScalarField ? convertScalar(value, type.kind as 'string') : undefined;
      const changed = type.kind === 'string' ? misread(value, this.origins().at(-1), lastName(this.path)) : undefined;
      if (changed) this.note(changed);
    } else if (!isScalarField && Array.isArray(value) === (type.kind === 'list')) {
      result = this.children(value, type);
    }
    return result ?? this.note({ rule: 'wrong-type', ...wrongType(this.path, this.schema, type, value) });
  }

  /** The CLI cannot load a date that stands inside a free-form value. */
  private checkDates(value: Json): void {
    if (!isContainer(value)) return;
    this.parents.push(value);
    for (const key of keysOf(value)) {
      const child = get(value, key) as Json;
      this.path.push(key);
      if (syntaxAt(originAt(value, key)).timestamp)
        this.note({
          rule: 'misread-scalar',
          message: `unquoted ${child} is read as a date, which stops the CLI here`,
          hint: `put it in quotes: "${child}"`,
        });
      this.checkDates(child);
      this.path.pop();
    }
    this.parents.pop();
  }

  /** The CLI keeps a null in a list of objects, as an item with no fields. */
  private emptyItem(type: Type): Json | undefined {
    if (type.kind !== 'object') return undefined;
    const severity = type.required.length ? 'error' : 'warning';
    const field = lastName(this.path);
    this.note({
      rule: 'empty-value',
      severity,
      message: (spell) => `an item of ${spell(field)} is empty, and the CLI keeps it as one with no fields`,
      hint: 'remove the stray `-`, or indent the fields of the item below it',
    });
    const origin = this.origins().at(-1);
    return mark({}, origin && this.log.flawed(origin, { cause: 'reported', severity }));
  }

  private formatted(text: string, format: NonNullable<ScalarType['format']>): string {
    const hint = pureReference(text) ? undefined : formatProblem(text, format);
    const field = lastName(this.path);
    if (hint)
      this.note({
        rule: 'invalid-value',
        message: (spell) => `the CLI cannot read ${quoted(text)} in ${spell(field)} as a ${format}, and stops`,
        hint,
      });
    return text;
  }

  private children(container: Json[] | JsonMap, type: Type): Json {
    this.parents.push(container);
    const result = mapChildren(container, (child, key, edit) => {
      const field = type.kind === 'object' ? type.fields.get(key as string) : undefined;
      const known = type.kind !== 'object' || field !== undefined;
      const inner = field?.type ?? childType(type, key);
      if (known && typeof child === 'string' && inner.kind === 'string' && !inner.format) return child;
      this.path.push(key);
      const isKept = known || this.keeps(key as string, type, edit);
      if (inner.kind === 'any' && type.kind === 'object' && accepts(type, key as string)) this.checkDates(child);
      const changed = isKept ? this.coerce(child, inner) : undefined;
      const origin = changed === undefined && isKept ? this.origins().at(-1) : undefined;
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

  /** Whether a field that the schema does not list stays in the model. It is reported, unless the CLI reads it. */
  private keeps(key: string, type: ObjectType, edit: () => object): boolean {
    const origin = this.origins().at(-1);
    const isAccepted = accepts(type, key);
    if (syntaxAt(origin).anchors && (!isAccepted || type.name === 'Root')) return false;
    if (isAccepted) return !(this.dropUnknown && STAMPED[type.name]?.includes(key));
    const { meant, ...finding } = unknownField(key, type, this.schema);
    const isMissed = meant !== undefined && !Object.hasOwn(this.parents.at(-1) as object, meant);
    const mend = isMissed ? mendName('key', key, () => type.fields.keys()) : undefined;
    this.note({ rule: 'unknown-field', ...finding, mend });
    if (isMissed && origin) markAt(edit(), meant, this.log.flawed(origin, { cause: 'misspelt' }));
    return !this.dropUnknown;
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
          severity: isHarmlessCopy(list[first], list[other]) ? 'warning' : undefined,
          message: (spell) =>
            `the ${spell(key.field)} ${quoted(name)} is also used at ${describeOrigin(origin)}, and the CLI would fuse the two`,
          hint: 'give each its own key',
        });
        this.path.pop();
      }
      // Nothing follows from a harmless copy, so what the rules find in the item is its own.
      if (others.every((other) => isHarmlessCopy(list[first], list[other]))) continue;
      if (result === list) result = copy(list);
      result[first] = mark(
        copy(list[first]),
        origin && this.log.flawed(origin, { cause: 'reported', severity: 'error' }),
      );
    }
    return result;
  }
}
