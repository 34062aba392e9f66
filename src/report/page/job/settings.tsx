import type { JSX } from 'preact';
import { get, isContainer, type Json, keysOf } from '../../../base/json';
import { useSome } from '../lists';
import { Fact } from '../widgets';

export type SettingRow = readonly [name: string, value: Json | undefined];

/** Each scalar below a value, with its path. A list of scalars is one row. */
export function rowsOf(value: Json | undefined, path = ''): SettingRow[] {
  if (value === undefined) return [];
  const isLeaf = !isContainer(value) || (Array.isArray(value) && !value.some(isContainer)) || !keysOf(value).length;
  if (isLeaf) return [[path, value]];
  return keysOf(value).flatMap((key) =>
    rowsOf(get(value, key), typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key),
  );
}

function textOf(leaf: Json | undefined): string {
  if (Array.isArray(leaf) && leaf.length) return leaf.join(', ');
  return typeof leaf === 'string' ? leaf : JSON.stringify(leaf);
}

export function Value({ value }: { value: Json | undefined }): JSX.Element {
  if (value === undefined) return <span class="quiet">not set</span>;
  if (value === '') return <span class="quiet">empty</span>;
  const lines = rowsOf(value).map(([path, leaf]) => (path ? `${path}: ${textOf(leaf)}` : textOf(leaf)));
  return <code>{lines.join('\n')}</code>;
}

export function Settings({ name, rows }: { name: string; rows: readonly SettingRow[] }): JSX.Element {
  const [some, more] = useSome(`settings ${name}`, rows, 40);
  return (
    <>
      <dl class="settings">
        {some.map(([path, value]) => (
          <Fact key={path} name={path}>
            <Value value={value} />
          </Fact>
        ))}
      </dl>
      {more}
    </>
  );
}
