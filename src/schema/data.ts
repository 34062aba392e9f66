/**
 * An object type of the bundle schema.
 *
 * A field's type is `string`, `int`, `int64`, `float`, `bool`, `duration`, `timestamp`, `any` or the name of another
 * type, with `[]` in front for a list and `{}` for a map.
 */
export interface ObjectData {
  readonly fields: Readonly<Record<string, string>>;
  readonly required?: readonly string[];
  readonly deprecated?: readonly string[];
  /** For each field that the oldest supported CLI lacks, the first version that we saw it in. */
  readonly since?: Readonly<Record<string, string>>;
}

/** An object type or an enum. */
export type TypeData = ObjectData | { readonly enum: readonly string[] };

/** Every named type of the bundle schema, as the generator writes it. */
export type SchemaData = Readonly<Record<string, TypeData>>;
