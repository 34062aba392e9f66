import ts from 'typescript';
import { type Api, type Export, ITSELF, type Member } from './api';
import { compile, type Declarations, isForeign } from './compiler';
import { TypeText } from './type-text';

type Entry = readonly [key: string, member: Member];

interface Reader {
  readonly checker: ts.TypeChecker;
  readonly text: TypeText;
}

const { ModifierFlags, SymbolFlags } = ts;
const byKey = <T extends readonly [string, unknown]>(entries: T[]): T[] => entries.sort(([a], [b]) => (a < b ? -1 : 1));
const required = (...types: string[]): Member => ({ optional: false, types });
const has = (node: ts.Declaration, flags: ts.ModifierFlags): boolean => !!(ts.getCombinedModifierFlags(node) & flags);

/** Everything that built declarations export. The build has already left out what is marked as internal. */
export function readApi(declarations: Declarations): Api {
  const { program, file } = compile(declarations);
  const checker = program.getTypeChecker();
  const exports = byKey(exportsOf(checker, checker.getSymbolAtLocation(file) as ts.Symbol));
  const text = new TypeText(checker, new Map(exports.map(([name, symbol]) => [symbol, name])));
  return new Map(exports.map(([name, symbol]) => [name, readExport({ checker, text }, symbol)]));
}

function exportsOf(checker: ts.TypeChecker, module: ts.Symbol, prefix = ''): [string, ts.Symbol][] {
  return checker.getExportsOfModule(module).flatMap((exported): [string, ts.Symbol][] => {
    const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const name = prefix + exported.name;
    if (symbol.flags & SymbolFlags.Module) return exportsOf(checker, symbol, `${name}.`);
    return checker.isUnknownSymbol(symbol) ? [] : [[name, symbol]];
  });
}

function readExport({ checker, text }: Reader, symbol: ts.Symbol): Export {
  const declaration = symbol.declarations?.[0] as ts.DeclarationWithTypeParameters;
  const kind = symbol.flags & SymbolFlags.Class ? 'class' : symbol.flags & SymbolFlags.Value ? 'value' : 'type';
  const parameters = kind === 'value' ? [] : ts.getEffectiveTypeParameterDeclarations(declaration);
  const types = parameters.map((one) => checker.getTypeAtLocation(one));
  const reader = { checker, text: text.with(new Map(types.map((one, index) => [one.symbol, `T${index + 1}`]))) };
  const members = { class: classMembers, value: valueMembers, type: typeMembers }[kind](reader, symbol);
  return { kind, members: new Map(byKey([...typeParameters(reader, types), ...members])) };
}

function typeParameters({ text }: Reader, parameters: readonly ts.Type[]): Entry[] {
  return parameters.flatMap((parameter, index): Entry[] => {
    const [limit, fallback] = [parameter.getConstraint(), parameter.getDefault()];
    const accepted: Entry = [`<T${index + 1}>`, { optional: !!fallback, types: [limit ? text.of(limit) : 'unknown'] }];
    return fallback ? [accepted, [`<T${index + 1}> default`, required(text.of(fallback))]] : [accepted];
  });
}

function classMembers(reader: Reader, symbol: ts.Symbol): Entry[] {
  const instance = reader.checker.getDeclaredTypeOfSymbol(symbol);
  return [
    ...ancestors(reader, instance),
    ...constructors(reader, symbol),
    ...props(reader, reader.checker.getTypeOfSymbol(symbol), 'static '),
    ...props(reader, instance),
  ];
}

/** The base classes that users can name: the exported ones, and those of other packages. */
function ancestors(reader: Reader, instance: ts.Type): Entry[] {
  return (instance.getBaseTypes() ?? []).flatMap(({ symbol }): Entry[] => {
    const further = ancestors(reader, reader.checker.getDeclaredTypeOfSymbol(symbol));
    const name = reader.text.nameOf(symbol);
    return name ? [[`extends ${name}`, required('true')], ...further] : further;
  });
}

function constructors({ checker, text }: Reader, symbol: ts.Symbol): Entry[] {
  const signatures = checker
    .getTypeOfSymbol(symbol)
    .getConstructSignatures()
    .filter(({ declaration }) => !declaration || !has(declaration, ModifierFlags.NonPublicAccessibilityModifier));
  if (!signatures.length || has(symbol.valueDeclaration as ts.Declaration, ModifierFlags.Abstract)) return [];
  // A constructor repeats the type parameters of its class, which are members of their own.
  return [['constructor', required(...signatures.map((one) => text.ofSignature(one).replace(/^<.*?>\(/, '(')))]];
}

function valueMembers(reader: Reader, symbol: ts.Symbol): Entry[] {
  const type = reader.checker.getTypeOfSymbol(symbol);
  return isLiteralObject(type) ? nestedProps(reader, type) : [[ITSELF, required(...typesOf(reader, type))]];
}

function nestedProps(reader: Reader, type: ts.Type, prefix = ''): Entry[] {
  return type.getProperties().flatMap((prop) => {
    const inner = reader.checker.getTypeOfSymbol(prop);
    const key = prefix + prop.name;
    return isLiteralObject(inner) ? nestedProps(reader, inner, `${key}.`) : [[key, member(reader, prop)] as const];
  });
}

function typeMembers(reader: Reader, symbol: ts.Symbol): Entry[] {
  const type = reader.checker.getDeclaredTypeOfSymbol(symbol);
  if (!hasProps(reader.checker, type)) return [[ITSELF, required(reader.text.ofDefinition(type))]];
  const values = type.getStringIndexType();
  // `Record<string, never>` is an object that has no props yet.
  const isMap = values && !(values.flags & ts.TypeFlags.Never);
  const index: Entry[] = isMap ? [['[string]', { optional: true, types: [reader.text.of(values)] }]] : [];
  return [...index, ...props(reader, type)];
}

function hasProps(checker: ts.TypeChecker, type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every((part) => hasProps(checker, part));
  return !!(type.flags & ts.TypeFlags.Object) && !checker.isArrayLikeType(type) && !type.getCallSignatures().length;
}

const isLiteralObject = (type: ts.Type): boolean =>
  !!(type.symbol?.flags & SymbolFlags.TypeLiteral) && !type.getCallSignatures().length;

function props(reader: Reader, type: ts.Type, prefix = ''): Entry[] {
  return type
    .getProperties()
    .filter(isOwnAndPublic)
    .map((prop) => [prefix + prop.name.replace(/^__@(\w+)@\d+$/, '[$1]'), member(reader, prop)]);
}

function isOwnAndPublic(prop: ts.Symbol): boolean {
  if (prop.flags & SymbolFlags.Prototype || prop.name.startsWith('#')) return false;
  return !prop.declarations?.some((one) => isForeign(one) || has(one, ModifierFlags.NonPublicAccessibilityModifier));
}

function member(reader: Reader, prop: ts.Symbol): Member {
  const optional = !!(prop.flags & SymbolFlags.Optional);
  const types = typesOf(reader, reader.checker.getTypeOfSymbol(prop));
  return { optional, types: optional ? types.map((type) => type.replace(/ \| undefined$/, '')) : types };
}

function typesOf({ text }: Reader, type: ts.Type): string[] {
  const overloads = type.getCallSignatures();
  return overloads.length ? overloads.map((one) => text.ofSignature(one)) : [text.of(type)];
}
