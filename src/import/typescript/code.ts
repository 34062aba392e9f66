import type { Site } from '../../base/site';

/** A `const` of the generated code. It is only declared, named and exported once it is known to be used. */
export class Constant {
  name?: string;
  /** The file that declares it, once its declaration has been passed. */
  file?: string;
  readonly usedIn = new Set<string>();

  /** `wishes` are texts to make its name from, best first. */
  constructor(readonly wishes: readonly string[]) {}
}

/** A member of an object literal. */
export interface CodeMember {
  readonly key: string;
  readonly value: Code;
  readonly comment?: string;
  /** The type that a constant for its value would have. Unset if it cannot have one. */
  readonly type?: Code;
}

/** An expression. A string is code as it stands, so users' text must go through {@link text}. */
export type Code =
  | string
  | Constant
  | { readonly library: string }
  | { readonly join: readonly Code[] }
  | { readonly members: readonly CodeMember[] }
  | { readonly items: readonly Code[] }
  | { readonly callee: Code; readonly args: readonly Code[] };

/** A statement, which keeps its value in `constant` if that is used. */
export interface CodeStatement {
  readonly code: Code;
  readonly constant?: Constant;
  /** The type that the constant is declared with. */
  readonly type?: Code;
  readonly comment?: string;
  /** A comment below it. */
  readonly footnote?: string;
  /** Where the YAML has it, if it makes the bundle, a variable, a target or a resource. */
  readonly site?: Partial<Site>;
}

/** Statements that belong together, which a blank line sets apart from the rest of their file. */
export interface CodeBlock {
  readonly file: string;
  readonly statements: readonly CodeStatement[];
}

const WIDTH = 120;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff]/gu;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

function escapeControls(value: string): string {
  return value.replace(
    UNPRINTABLE,
    (char) =>
      ({ '\n': '\\n', '\r': '\\r', '\t': '\\t' })[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A string literal. */
export function text(value: string): string {
  const quote = value.includes("'") && !value.includes('"') ? '"' : "'";
  return quote + escapeControls(value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`)) + quote;
}

/** A template literal of users' text and expressions, which come wrapped. */
export function template(parts: readonly (string | { readonly code: Code })[]): Code {
  const inner = parts.flatMap((part) =>
    typeof part === 'string' ? escapeControls(part.replace(/[\\`]|\$(?=\{)/g, '\\$&')) : ['${', part.code, '}'],
  );
  return { join: ['`', ...inner, '`'] };
}

/** An export of the library, or a member of one, such as `Duration.hours`. */
export function library(path: string): Code {
  const [name, ...rest] = path.split('.');
  return { join: [{ library: name }, ...rest.map((member) => `.${member}`)] };
}

export const callCode = (callee: Code, ...args: Code[]): Code => ({ callee, args });
export const method = (owner: Code, name: string, ...args: Code[]): Code =>
  callCode({ join: [owner, `.${name}`] }, ...args);
export const newCode = (name: Code, ...args: Code[]): Code => callCode({ join: ['new ', name] }, ...args);

/** A member, unless it has no value. */
export const optional = (key: string, value: Code | false | undefined): CodeMember[] => (value ? [{ key, value }] : []);

/** A new construct. Its props are left out if there are none. */
export function newConstruct(name: Code, scope: Code, id: string, members: readonly CodeMember[]): Code {
  return newCode(name, scope, text(id), ...(members.length ? [{ members }] : []));
}

/** The expressions that `code` is made of. */
export function subexpressions(code: Code): readonly Code[] {
  if (typeof code === 'string' || code instanceof Constant || 'library' in code) return [];
  if ('join' in code) return code.join;
  if ('items' in code) return code.items;
  return 'members' in code ? code.members.map(({ value }) => value) : [code.callee, ...code.args];
}

/** `code` with each of its parts passed through `change`. */
export function mapParts(code: Code, change: (part: Code) => Code): Code {
  if (typeof code === 'string' || code instanceof Constant || 'library' in code) return code;
  if ('join' in code) return { join: code.join.map(change) };
  if ('items' in code) return { items: code.items.map(change) };
  if ('members' in code) return { members: code.members.map((member) => ({ ...member, value: change(member.value) })) };
  return { callee: change(code.callee), args: code.args.map(change) };
}

/** The constants and the library's names in `code`, in their order. */
export function namesInside(code: Code): (Constant | string)[] {
  if (code instanceof Constant) return [code];
  return typeof code === 'object' && 'library' in code ? [code.library] : subexpressions(code).flatMap(namesInside);
}

/** The comments on the members in `code`, at any depth. */
export function commentsInside(code: Code): string[] {
  const own = typeof code === 'object' && 'members' in code ? code.members.flatMap(({ comment }) => comment || []) : [];
  return [...own, ...subexpressions(code).flatMap(commentsInside)];
}

/** Line comments. A line break of any kind starts a new one, and none can become a directive to the compiler. */
export function commentLines(comment: string | undefined, indent = ''): string {
  const lines = comment?.split(/\r\n|[\n\r\u2028\u2029]/) ?? [];
  return lines
    .map(
      (line) =>
        `${`${indent}// ${escapeControls(line.replaceAll('\t', '  ')).replace(/^(\s*\/*\s*)(@ts-|@jsx|# ?source)/, '$1- $2')}`.trimEnd()}\n`,
    )
    .join('');
}

function printMember({ key, value }: CodeMember, print: (code: Code, used: number) => string): string {
  if (value instanceof Constant && value.name === key) return key;
  // Written in any other way, this key would set the object's prototype.
  const name = key === '__proto__' ? "['__proto__']" : IDENTIFIER.test(key) ? key : text(key);
  return `${name}: ${print(value, name.length + 2)}`;
}

/**
 * `code` on one line. It holds a line break only if it holds a comment, which then cannot fit. With `spell`, which
 * stands in for the names that constants do not have yet, comments leave no trace.
 */
export function flat(code: Code, spell?: (constant: Constant) => string): string {
  const inner = (part: Code): string => flat(part, spell);
  if (typeof code === 'string') return code;
  if (code instanceof Constant) return spell ? spell(code) : (code.name as string);
  if ('library' in code) return code.library;
  if ('join' in code) return code.join.map(inner).join('');
  if ('items' in code) return `[${code.items.map(inner).join(', ')}]`;
  if ('callee' in code) return `${inner(code.callee)}(${code.args.map(inner).join(', ')})`;
  const members = code.members.map((member) => (member.comment && !spell ? '\n' : '') + printMember(member, inner));
  return members.length ? `{ ${members.join(', ')} }` : '{}';
}

/** `code` as a formatter would lay it out, on a line of which `used` columns after the indent are taken. */
export function print(code: Code, indent = '', used = 0): string {
  const line = flat(code);
  const fits = (candidate: string): boolean =>
    indent.length + used + candidate.length < WIDTH && !candidate.includes('\n');
  if (fits(line) || typeof code === 'string' || code instanceof Constant || 'library' in code) return line;
  const inner = `${indent}  `;
  const block = (open: string, lines: readonly string[], close: string): string =>
    lines.length ? `${open}\n${lines.join(',\n')},\n${indent}${close}` : open + close;
  const itemLines = (items: readonly Code[]): string[] => items.map((item) => inner + print(item, inner));
  const memberLines = (member: CodeMember): string =>
    commentLines(member.comment, inner) + inner + printMember(member, (value, taken) => print(value, inner, taken));
  if ('join' in code) return code.join[0] === '`' ? line : code.join.map((part) => print(part, indent, used)).join('');
  if ('items' in code) return block('[', itemLines(code.items), ']');
  if ('members' in code) return block('{', code.members.map(memberLines), '}');
  const [call, last] = [`${flat(code.callee)}(`, code.args.at(-1)];
  const leading = code.args.slice(0, -1).map((arg) => `${flat(arg)}, `);
  const head = call + leading.join('');
  if (typeof last === 'object' && ('members' in last || 'items' in last) && fits(head) && !head.includes('{ '))
    return `${head}${print(last, indent, WIDTH)})`;
  return block(call, itemLines(code.args), ')');
}
