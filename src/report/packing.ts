// Plain data as one flat list that has each distinct value once. The jobs of a fleet, and the targets of a job, repeat
// most of each other. Unlike compression, this leaves every text in the file readable, for whoever checks what it holds.

/**
 * A scalar, a list as `[LIST, ...places]`, or a mapping as `[place of its keys, ...places]`. A place is counted back
 * from the entry, and is then negative, where that is shorter to write.
 */
type PackedValue = string | number | boolean | null | number[];

/** The first entry is always `null`, and so is no list of keys. */
const LIST = 0;

/** `root` as entries that refer to earlier ones. It is the last. Each text goes through `change`. */
export function packValues(root: object, change: (text: string) => string): PackedValue[] {
  const entries: PackedValue[] = [null];
  const places = new Map<string, number>();
  const placeOf = (id: string, entry: () => PackedValue): number => {
    if (!places.has(id)) places.set(id, entries.push(entry()) - 1);
    return places.get(id) as number;
  };
  const entryOf = (value: object): number[] => {
    if (Array.isArray(value)) return [LIST, ...value.map(add)];
    const fields = Object.entries(value).filter(([, item]) => item !== undefined);
    return [add(fields.map(([key]) => key)), ...fields.map(([, item]) => add(item))];
  };
  function add(value: unknown): number {
    if (typeof value === 'string' || typeof value === 'bigint') return placeOf(`"${value}`, () => change(`${value}`));
    if (typeof value === 'number' || typeof value === 'boolean') return placeOf(`${value}`, () => value);
    if (!value) return 0;
    const entry = entryOf(value);
    return placeOf(`[${entry}`, () =>
      entry.map((place) => (place > entries.length / 2 ? place - entries.length : place)),
    );
  }
  add(root);
  return entries;
}

/** What was packed. Equal parts of it are the same object. */
export function unpackValues(entries: readonly PackedValue[]): unknown {
  const values: unknown[] = [];
  for (const entry of entries) {
    if (!Array.isArray(entry)) values.push(entry);
    else {
      const items = entry.slice(1).map((place) => values.at(place));
      const keys = entry[0] === LIST ? undefined : (values.at(entry[0]) as string[]);
      values.push(keys ? Object.fromEntries(keys.map((key, index) => [key, items[index]])) : items);
    }
  }
  return values.at(-1);
}
