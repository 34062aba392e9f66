import {
  asMap,
  formatPath,
  get,
  getIn,
  holdsText,
  isContainer,
  isMap,
  type Json,
  type JsonMap,
  type Path,
} from '../../base/json';
import { memo } from '../../base/memo';
import { didYouMeanKey } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { SINCE } from '../../schema/cli-changes';
import { ANY, childType, type Type } from '../../schema/types';
import type { BundleSource } from '../bundle';
import { clisSince } from '../cli-versions';
import type { Severity } from '../diagnostics';
import { type EarlyRule, foundAt, type Log, type Wording } from '../findings';
import { LIMITS } from '../limits';
import { mendReference } from '../mends';
import { mapChildren, markAt, type Origin, originAt, originsOnPath, setIn, without } from '../origins';
import { Coercion, describeValue, misread } from '../read/coerce';
import { scalarText, textInside } from '../read/yaml/scalars';
import { syntaxAt } from '../read/yaml/syntax';
import { type FoundReference, leadsSomewhere, pureReference, replaceReferences } from '../references';
import { unwrittenSetting } from './unwritten-settings';

/** What resources keep as references with `immutable_folder`, since the folder is named when it is uploaded. */
const NAMED_AT_UPLOAD = ['${workspace.file_path}', '${workspace.artifact_path}'];

/** What a reference points at. */
interface Referent {
  readonly value: Json;
  readonly origin?: Origin;
}

const sizeOf = (value: Json): number => (isContainer(value) ? 1 + sizeBelow(value) : 1);
const sizeBelow = memo((container: object) => Object.values(container).reduce((sum, child) => sum + sizeOf(child), 0));

/** Replaces references to variables, `bundle` and `workspace` in one target's configuration. */
export class Substitution {
  private readonly resolved = new Map<string, Json | undefined>();
  private readonly active: string[] = [];
  private readonly coercion: Coercion;
  /** Where a bundle allows a CLI from before the escape, `$${var.price}` is read as that one does. */
  private readonly followsEscaped?: (reference: FoundReference) => boolean;

  constructor(
    private readonly config: JsonMap,
    private readonly log: Log,
    private readonly source: BundleSource,
  ) {
    this.coercion = new Coercion(log, source.schema);
    if (clisSince(source, SINCE.escape) !== 'all') this.followsEscaped = (one) => leadsSomewhere(one, config);
  }

  /** The value at `path` with what is known put in. A reference that is not known stays as it is. */
  at(path: Path): Json | undefined {
    const value = getIn(this.config, path);
    return value === undefined ? value : this.walk(value, path.reduce(childType, this.source.schema.root), [...path]);
  }

  private note(path: Path, rule: EarlyRule, message: string, hint: Wording, severity?: Severity): undefined {
    this.log.report({ rule, severity, message, hint, ...foundAt(this.config, path) });
  }

  private walk(value: Json, type: Type, path: (string | number)[]): Json | undefined {
    if (typeof value === 'string') return value.includes('${') ? this.text(value, type, path) : value;
    if (!isContainer(value)) return value;
    return mapChildren(value, (child, key, edit) => {
      if (!holdsText(child, '${', key === 'tasks')) return child;
      path.push(key);
      const result = this.walk(child, childType(type, key), path);
      if (typeof child === 'string' && result !== child) markAt(edit(), key, this.originAfter(child, result, path));
      path.pop();
      return result;
    });
  }

  /** The place of use stays the origin; it counts as asked for in the target if the variable's value was. */
  private originAfter(text: string, result: Json | undefined, path: Path): Origin | undefined {
    const use = originsOnPath(this.config, path).at(-1);
    if (!use) return undefined;
    if (result === undefined) return this.log.flawed(use, { cause: 'reported', severity: 'error' });
    const [root, name] = pureReference(text)?.path ?? [];
    const source = root === 'var' ? originsOnPath(this.config, this.placeOf(name)).at(-1) : undefined;
    const origin = source?.layer === 'target' ? { ...use, layer: source.layer } : use;
    return source && result === ''
      ? this.log.flawed(origin, { cause: 'empty variable', variable: String(name) })
      : origin;
  }

  private text(text: string, type: Type, path: Path, round = 0): Json | undefined {
    const pure = pureReference(text);
    if (pure) {
      const found = this.lookUp(pure, path);
      if (!found) return text;
      if (type.kind === 'string') this.checkMisread(found, pure);
      return type === ANY ? found.value : this.coercion.run(found.value, type, path, this.config);
    }
    const single = text.replace(/\/Workspace\/?(\$\{workspace\.\w+_path\})/g, (_, reference: string) => {
      this.note(
        path,
        'invalid-workspace-path',
        `${reference} starts with /Workspace already`,
        'remove the /Workspace in front',
        'warning',
      );
      return reference; // The CLI removes it too.
    });
    let length = text.length;
    const replace = (reference: FoundReference): string => {
      const found = reference.valid && length <= LIMITS.stringLength ? this.lookUp(reference, path) : undefined;
      if (!found) return reference.text;
      if (found.value === null || isContainer(found.value)) {
        const message = `${reference.text} is ${describeValue(found.value)}, which cannot be part of a string`;
        this.note(path, 'wrong-type', message, 'refer to one of its fields, or make the reference the whole value');
        return reference.text;
      }
      const inside = textInside(found.value, syntaxAt(found.origin).float);
      if (inside === scalarText(found.value)) this.checkMisread(found, reference);
      else this.checkExponent(found, reference, inside);
      length += inside.length;
      return inside;
    };
    const joined = replaceReferences(single, replace, this.followsEscaped);
    if (length > LIMITS.stringLength) {
      this.note(
        path,
        'input-too-large',
        `references make this text longer than ${LIMITS.stringLength} characters`,
        'shorten it',
      );
      return text;
    }
    // In `${var.a_${var.b}}`, the outer reference only appears once the inner one is replaced.
    return round < 10 && joined !== text && /\$\{[^${}]*\$\{/.test(text)
      ? this.text(joined, type, path, round + 1)
      : joined;
  }

  private checkMisread({ value, origin }: Referent, reference: FoundReference): void {
    const finding = typeof value !== 'string' && misread(value, origin, String(reference.path.at(-1)));
    if (finding && origin)
      this.log.report({ ...finding, path: ['variables', ...reference.path.slice(1)], origins: [origin] });
  }

  private checkExponent({ value, origin }: Referent, reference: FoundReference, sent: string): void {
    const written = syntaxAt(origin).text ?? String(value);
    if (!origin || written === sent) return;
    this.log.report({
      rule: 'misread-scalar',
      severity: 'warning',
      message: `${written} is a number, and inside other text it is sent as ${quoted(sent)}`,
      hint: `put it in quotes: "${written}"`,
      path: ['variables', ...reference.path.slice(1)],
      origins: [origin],
    });
  }

  /** Where a variable's value is: one that was passed or written as `value` wins over the default. */
  private placeOf(name: string | number): Path {
    return [
      'variables',
      name,
      (getIn(this.config, ['variables', name, 'value']) ?? null) === null ? 'default' : 'value',
    ];
  }

  private lookUp(reference: FoundReference, usedAt: Path): Referent | undefined {
    const [root, name, ...rest] = reference.path;
    if (root === 'bundle' || root === 'workspace') return this.setting(reference, usedAt);
    if (root !== 'var' && root !== 'variables') return undefined;
    const variables = asMap(this.config.variables);
    if (name === undefined || get(variables, name) === undefined) {
      if (this.source.incomplete) return undefined; // The file that could not be read may declare it.
      const hint = didYouMeanKey(String(name ?? ''), variables, 'declare the variable, or correct the name');
      this.log.report({
        rule: 'undefined-variable',
        message: `${reference.text} refers to a variable that is not declared`,
        hint,
        mend: mendReference(reference.text, String(name), () => Object.keys(variables)),
        ...foundAt(this.config, usedAt),
      });
      return undefined;
    }
    if (root === 'variables' && rest[0] !== 'value') return this.setting(reference, usedAt);
    if (usedAt[2] === 'lookup' && get(variables[name], 'lookup') && usedAt[0] === 'variables') {
      const message = `${reference.text} is a lookup itself, which a lookup cannot use`;
      return this.note(
        usedAt,
        'undefined-variable',
        message,
        'write the name out, or use a variable that has a default',
      );
    }
    return this.inVariable(this.placeOf(name), root === 'var' ? rest : rest.slice(1), reference, usedAt);
  }

  private inVariable(place: Path, inside: Path, reference: FoundReference, usedAt: Path): Referent | undefined {
    // A field that is written out is resolved alone, so that one field of a variable can refer to another.
    const direct = getIn(this.config, [...place, ...inside]) !== undefined;
    const whole = this.resolve(direct ? [...place, ...inside] : place, reference, usedAt);
    if (whole === undefined || (whole === null && !inside.length)) return undefined;
    const alias = direct || usedAt[0] === 'resources' ? undefined : this.aliasOnTheWay(place, inside);
    if (alias) {
      const message = `${reference.text} reaches through ${alias}, which the CLI can do only inside resources`;
      this.note(usedAt, 'undefined-variable', message, `take the field from ${alias} itself`);
    }
    const value = direct ? whole : getIn(whole, inside);
    if (value !== undefined) return { value, origin: originsOnPath(this.config, [...place, ...inside]).at(-1) };
    if (inside.some((_, index) => pureReference(getIn(whole, inside.slice(0, index))))) return undefined;
    const hint = didYouMeanKey(String(inside.at(-1)), asMap(getIn(whole, inside.slice(0, -1))), 'correct the path');
    return this.note(
      usedAt,
      'undefined-variable',
      `${reference.text} refers to a field that the variable does not have`,
      hint,
    );
  }

  /** The reference that stands where a path into a variable needs a mapping. */
  private aliasOnTheWay(place: Path, inside: Path): string | undefined {
    return inside
      .map((_, index) => pureReference(getIn(this.config, [...place, ...inside.slice(0, index)]))?.text)
      .find((text) => text !== undefined);
  }

  private setting(reference: FoundReference, usedAt: Path): Referent | undefined {
    const isImmutable = getIn(this.config, ['experimental', 'immutable_folder']) === true;
    if (isImmutable && usedAt[0] === 'resources' && NAMED_AT_UPLOAD.includes(reference.text)) return undefined;
    if (getIn(this.config, reference.path) !== undefined) {
      const value = this.resolve(reference.path, reference, usedAt);
      return value === undefined ? undefined : { value };
    }
    const { value, problem } = unwrittenSetting(reference, this.source);
    if (problem) this.note(usedAt, 'unknown-reference', problem.message, problem.hint, problem.severity);
    return value === undefined ? undefined : { value };
  }

  private resolve(place: Path, reference: FoundReference, usedAt: Path): Json | undefined {
    const id = formatPath(place);
    if (this.resolved.has(id)) return this.resolved.get(id);
    if (this.active.includes(id)) {
      for (const member of this.active.slice(this.active.indexOf(id))) this.resolved.set(member, undefined);
      const circle = [...this.active.slice(this.active.indexOf(id)), id].map((step) =>
        step.replace(/^variables\.(.*?)\.(?:default|value)/, 'var.$1'),
      );
      return this.note(
        usedAt,
        'reference-cycle',
        `references go in a circle: ${circle.join(' -> ')}`,
        'give one of them a value of its own',
        // Through a list or mapping, the CLI goes round a few times, warns and gives up.
        isContainer(getIn(this.config, place)) ? 'warning' : undefined,
      );
    }
    if (this.active.length >= LIMITS.nesting) {
      return this.note(
        usedAt,
        'input-too-large',
        `${reference.text} ends a chain of more than ${LIMITS.nesting} references`,
        'shorten the chain',
      );
    }
    this.active.push(id);
    let value = this.at(place);
    this.active.pop();
    if (this.resolved.has(id)) return undefined; // It is part of a circle, and stays as it was written.
    if (value !== undefined && sizeOf(value) > LIMITS.expansion) {
      value = this.note(
        place,
        'input-too-large',
        `${reference.text} expands to more than ${LIMITS.expansion} values`,
        'make it smaller',
      );
    }
    this.resolved.set(id, value);
    return value;
  }

  /** The `variables` section, with each value resolved once, as its uses see it, and shown as its default. */
  variables(): Json | undefined {
    const variables = this.config.variables;
    if (!isMap(variables)) return undefined;
    return mapChildren(variables, (written, name) => {
      if (!isMap(written)) return written;
      const place = this.placeOf(name);
      const own = getIn(this.config, place);
      // The CLI replaces the references in a lookup even if a value was passed, which then stands in for it.
      const lookup = this.at(['variables', name, 'lookup']);
      if (own === undefined) return lookup ? setIn(written, ['lookup'], lookup) : written;
      const variable = without(written, ['value', 'lookup']);
      const value = this.resolve(place, { text: `\${var.${name}}`, path: ['var', name], valid: true }, place) ?? own;
      return value === variable.default ? variable : setIn(variable, ['default'], value, originAt(written, place[2]));
    });
  }
}
