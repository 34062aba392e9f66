/** A prop, a method, a constructor or another part of an export. */
export interface Member {
  readonly optional: boolean;
  /** Its type, or one for each overload. The export's type parameters are called `T1`, `T2` and so on. */
  readonly types: readonly string[];
}

export interface Export {
  readonly kind: 'class' | 'value' | 'type';
  readonly members: ReadonlyMap<string, Member>;
}

/** The exports of a package by their public names, such as `Job` and `api.Job`. */
export type Api = ReadonlyMap<string, Export>;

/** The member that holds the type of an export without props: a union, a list or a function. */
export const ITSELF = '(itself)';

/** A line for each export, and an indented one for each type of each member. */
export function formatApi(api: Api): string {
  const lines = [...api].flatMap(([name, { kind, members }]) => [
    `${kind} ${name}`,
    ...[...members].flatMap(([key, { optional, types }]) =>
      types.map((type) => `\t${key}${optional ? '?' : ''}: ${type}`),
    ),
  ]);
  return `${lines.join('\n')}\n`;
}

export function parseApi(text: string): Api {
  const blocks = text.trimEnd().split(/\n(?!\t)/);
  return new Map(
    blocks.map((block) => {
      const [heading, ...lines] = block.split('\n\t');
      const [kind, name] = heading.split(' ');
      return [name, { kind: kind as Export['kind'], members: parseMembers(lines) }];
    }),
  );
}

function parseMembers(lines: readonly string[]): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const line of lines) {
    const [, key, mark, type] = /^(.+?)(\??): (.+)$/.exec(line) ?? [];
    if (!type) throw new Error(`cannot read the member '${line}'`);
    members.set(key, { optional: mark === '?', types: [...(members.get(key)?.types ?? []), type] });
  }
  return members;
}
