import { isContainer, type Json, type JsonMap, keysOf, type Path } from '../base/json';
import { childType, type Type } from '../schema/types';
import { pureReference } from './references';

/** The types of the places where a variable, or a part of it, is used. */
export class VariableUses {
  readonly types = new Set<Type>();
  private readonly parts = new Map<string, VariableUses>();

  part(key: string | number): VariableUses | undefined {
    return this.parts.get(String(key));
  }

  /** Records each variable that stands for a list or an object in `value`. */
  collect(value: Json | undefined, type: Type): void {
    if (type.kind !== 'object' && type.kind !== 'list' && type.kind !== 'map') return;
    if (isContainer(value))
      for (const key of keysOf(value)) this.collect((value as JsonMap)[key], childType(type, key));
    const path = pureReference(value)?.path;
    if (path?.[0] !== 'var') return;
    const { types } = path.slice(1).reduce((uses: VariableUses, key) => {
      const part = uses.part(key) ?? new VariableUses();
      uses.parts.set(String(key), part);
      return part;
    }, this);
    types.add(type);
  }

  /** A path into a variable as it is after conversion. */
  rename(path: Path): Path {
    let uses: VariableUses | undefined = this;
    let type: Type | undefined;
    return path.map((key) => {
      type ??= uses?.types.values().next().value;
      uses = uses?.part(key);
      const name = (type?.kind === 'object' && type.props.get(String(key))?.name) || key;
      type &&= childType(type, name);
      return name;
    });
  }

  /** How many uses there are. */
  get size(): number {
    return [...this.parts.values()].reduce((sum, part) => sum + part.size, this.types.size);
  }
}
