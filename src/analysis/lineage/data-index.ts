import type { Data } from './links';

/** The folders above one, each with its slash. */
function foldersAbove({ kind, name }: Data): string[] {
  return kind === 'folder' ? [...name.slice(0, -1).matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1)) : [];
}

/** Items that are about tables and folders, to be found by one that they overlap. */
export class DataIndex<T> {
  private readonly exact = new Map<string, T[]>();
  private readonly inside = new Map<string, T[]>();

  constructor(items: Iterable<T>, dataOf: (item: T) => Data) {
    const add = (map: Map<string, T[]>, name: string, item: T): void => {
      if (!map.get(name)?.push(item)) map.set(name, [item]);
    };
    for (const item of items) {
      add(this.exact, dataOf(item).name, item);
      for (const folder of foldersAbove(dataOf(item))) add(this.inside, folder, item);
    }
  }

  /** The items about it, or about a folder that it lies in. */
  holding(data: Data): T[] {
    return [data.name, ...foldersAbove(data)].flatMap((name) => this.exact.get(name) ?? []);
  }

  /** The items about it, or about a folder inside it. */
  within({ name }: Data): T[] {
    return [...(this.exact.get(name) ?? []), ...(this.inside.get(name) ?? [])];
  }

  overlapping(data: Data): T[] {
    return [...this.holding(data), ...(this.inside.get(data.name) ?? [])];
  }
}
