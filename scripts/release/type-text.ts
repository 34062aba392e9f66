import ts from 'typescript';
import { isForeign } from './compiler';

/** What to write for a symbol: the name that it is exported under, or what a type parameter stands for. */
export type Names = ReadonlyMap<ts.Symbol, string>;

const { factory, NodeBuilderFlags, SyntaxKind } = ts;
const FLAGS = NodeBuilderFlags.NoTruncation | NodeBuilderFlags.UseSingleQuotesForStringLiteralType;
const printer = ts.createPrinter({ removeComments: true });
const blank = ts.createSourceFile('blank.ts', '', ts.ScriptTarget.Latest);

const print = (node: ts.Node): string => printer.printNode(ts.EmitHint.Unspecified, node, blank).replace(/\s+/g, ' ');

/** Writes types in a form that depends neither on the files that declare them nor on aliases that are not exported. */
export class TypeText {
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly names: Names,
  ) {}

  with(more: Names): TypeText {
    return new TypeText(this.checker, new Map([...this.names, ...more]));
  }

  /** What users call a symbol. Unset for one of the package's own that is not exported. */
  nameOf(symbol: ts.Symbol): string | undefined {
    return this.names.get(symbol) ?? (symbol.declarations?.some(isForeign) ? symbol.name : undefined);
  }

  of(type: ts.Type): string {
    return this.text(this.checker.typeToTypeNode(type, undefined, FLAGS));
  }

  /** What an alias stands for, where `of` would give its name. */
  ofDefinition(type: ts.Type): string {
    return this.text(this.checker.typeToTypeNode(type, undefined, FLAGS | NodeBuilderFlags.InTypeAlias));
  }

  ofSignature(signature: ts.Signature): string {
    return this.text(
      this.checker.signatureToSignatureDeclaration(signature, SyntaxKind.FunctionType, undefined, FLAGS),
    );
  }

  private text(node: ts.Node | undefined): string {
    if (!node) throw new Error('the compiler cannot write this type');
    return print(this.rewrite(node));
  }

  private rewrite(original: ts.Node): ts.Node {
    const node = ts.visitEachChild(original, (child) => this.rewrite(child), undefined);
    if (ts.isUnionTypeNode(node)) return factory.createUnionTypeNode(sorted(node.types));
    return ts.isTypeReferenceNode(node) ? this.renamed(node) : node;
  }

  private renamed(node: ts.TypeReferenceNode): ts.TypeNode {
    // The nodes that the checker builds are in no file, so only this field says what they refer to.
    const { symbol } = (ts.isIdentifier(node.typeName) ? node.typeName : node.typeName.right) as { symbol?: ts.Symbol };
    const name = symbol && this.names.get(symbol);
    if (name) return factory.createTypeReferenceNode(name, node.typeArguments);
    const alias = symbol?.declarations?.find(ts.isTypeAliasDeclaration);
    if (!alias || isForeign(alias)) return node;
    return factory.createTypeReferenceNode(`(${this.inlined(alias, node.typeArguments ?? [])})`);
  }

  private inlined(alias: ts.TypeAliasDeclaration, given: readonly ts.TypeNode[]): string {
    const type = this.checker.getTypeAtLocation(alias.name);
    const parameters = (alias.typeParameters ?? []).map((one) => this.checker.getTypeAtLocation(one).symbol);
    const names = new Map(parameters.map((symbol, index) => [symbol, `(${print(given[index])})`]));
    // An alias that refers to itself is written out once.
    if (type.aliasSymbol && !this.names.has(type.aliasSymbol)) names.set(type.aliasSymbol, alias.name.text);
    return this.with(names).ofDefinition(type);
  }
}

/** The compiler orders a union by when it met each member. This puts `null` and `undefined` after the sorted rest. */
function sorted(members: readonly ts.TypeNode[]): ts.TypeNode[] {
  const key = (member: ts.TypeNode): string => print(member).replace(/^(?:null|undefined)$/, '~$&');
  return [...members].sort((a, b) => (key(a) < key(b) ? -1 : 1));
}
