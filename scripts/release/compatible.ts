import ts from 'typescript';

const alternatives = (type: ts.Type): readonly ts.Type[] => (type.isUnion() ? type.types : [type]);
const isEnum = (type: ts.Type): boolean => alternatives(type).some((one) => one.isStringLiteral());

/** Decides whether code that was written for a released type works with today's. */
export class Compatibility {
  private readonly underWay: (readonly [ts.Type, ts.Type])[] = [];

  constructor(private readonly checker: ts.TypeChecker) {}

  /** For a type that users write: it takes whatever it took. */
  accepts(released: ts.Type, today: ts.Type): boolean {
    return alternatives(released).every((old) => alternatives(today).some((now) => this.acceptsOne(old, now)));
  }

  /** For a type that users also read or call: it gives nothing new either, except for values of an enum. */
  behavesAs(released: ts.Type, today: ts.Type): boolean {
    const [[oldCall], [newCall]] = [released.getCallSignatures(), today.getCallSignatures()];
    if (oldCall && newCall && (oldCall.typeParameters || newCall.typeParameters))
      return this.takesAsMany(oldCall, newCall) && this.checker.isTypeAssignableTo(today, released);
    if (oldCall && newCall) return this.isCalledAs(oldCall, newCall);
    const isExpected = (now: ts.Type): boolean =>
      this.checker.isTypeAssignableTo(now, released) || (now.isStringLiteral() && isEnum(released));
    return this.accepts(released, today) && alternatives(today).every(isExpected);
  }

  private isCalledAs(released: ts.Signature, today: ts.Signature): boolean {
    const [oldResult, newResult] = [released.getReturnType(), today.getReturnType()];
    return (
      this.takesAsMany(released, today) &&
      released.parameters.every((_, at) =>
        this.accepts(released.getTypeParameterAtPosition(at), today.getTypeParameterAtPosition(at)),
      ) &&
      (oldResult === this.checker.getVoidType() || this.behavesAs(oldResult, newResult))
    );
  }

  private takesAsMany(released: ts.Signature, today: ts.Signature): boolean {
    const [before, now] = [released, today].map(({ parameters }) => {
      const declared = parameters.map(({ valueDeclaration }) => valueDeclaration as ts.ParameterDeclaration);
      return {
        least: declared.filter((one) => !one.questionToken && !one.dotDotDotToken).length,
        most: declared.some((one) => one.dotDotDotToken) ? Infinity : declared.length,
      };
    });
    return now.least <= before.least && now.most >= before.most;
  }

  private acceptsOne(released: ts.Type, today: ts.Type): boolean {
    if (released === today || this.underWay.some(([old, now]) => old === released && now === today)) return true;
    if (!this.checker.isTypeAssignableTo(released, today)) return false;
    if (!(today.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return true;
    this.underWay.push([released, today]);
    const result = this.keepsContents(released, today);
    this.underWay.pop();
    return result;
  }

  /** An object type that lost an optional prop is still assignable, though a literal that sets the prop is refused. */
  private keepsContents(released: ts.Type, today: ts.Type): boolean {
    const [oldItems, newItems] = [released, today].map((one) => one.getNumberIndexType() ?? one.getStringIndexType());
    if (oldItems && newItems) return this.accepts(oldItems, newItems);
    return released.getProperties().every((old) => {
      const prop = today.getProperties().find(({ escapedName }) => escapedName === old.escapedName);
      const now = prop ? this.checker.getTypeOfSymbol(prop) : newItems;
      return now !== undefined && this.accepts(this.checker.getTypeOfSymbol(old), now);
    });
  }
}
