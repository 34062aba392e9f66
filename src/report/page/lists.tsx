// Lists that start short, and can be opened. A browser is slow with thousands of rows.
import { type ComponentChildren, Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../base/wording';
import { usePage } from './context';

/** How far the reader has opened each list, by its place and its name. It is the same when they come back. */
const opened = new Map<string, number>();

function useCount(name: string, first: number): [count: number, setCount: (count: number) => void] {
  const id = `${usePage().place} ${name}`;
  const [, redraw] = useState({});
  const setCount = (count: number): void => {
    opened.set(id, count);
    redraw({});
  };
  return [opened.get(id) ?? first, setCount];
}

/** The first of some items, and the button that shows more. It stays when all are shown, and so keeps the focus. */
export function useSome<T>(name: string, items: readonly T[], step: number): [readonly T[], JSX.Element | null] {
  const [count, setCount] = useCount(name, step);
  const left = items.length - count;
  const more = (
    <button type="button" class="more" onClick={() => setCount(left > 0 ? count * 4 : step)}>
      {left > 0 ? `Show more (${withCommas(left)} left)` : 'Show fewer'}
    </button>
  );
  return [items.slice(0, count), items.length > step ? more : null];
}

interface ListProps<T> {
  /** What tells it from the other lists of its view. */
  readonly name: string;
  readonly items: readonly T[];
  readonly look?: 'lines' | 'chips' | 'cards' | 'rows';
  readonly step?: number;
  readonly children: (item: T) => ComponentChildren;
}

export function List<T>({ name, items, look = 'lines', step = 12, children }: ListProps<T>): JSX.Element {
  const [some, more] = useSome(name, items, step);
  return (
    <>
      <ul class={look}>
        {some.map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {more}
    </>
  );
}

interface FewProps<T> extends Pick<ListProps<T>, 'name' | 'items' | 'step'> {
  readonly children?: ListProps<T>['children'];
}

/** Items within a line, as `a, b and 8 more`, whose end opens the rest. */
export function Few<T>({ name, items, step = 3, children = String }: FewProps<T>): JSX.Element {
  const [count, setCount] = useCount(name, step);
  const some = items.length > count + 1 ? items.slice(0, count) : items;
  const left = items.length - some.length;
  return (
    <>
      {some.map((item, index) => (
        <Fragment key={index}>
          {index > 0 && (index === items.length - 1 ? ' and ' : ', ')}
          {children(item)}
        </Fragment>
      ))}
      {items.length > step + 1 && ' '}
      {items.length > step + 1 && (
        <button type="button" class="inline" onClick={() => setCount(left ? count + 200 : step)}>
          {left ? `and ${withCommas(left)} more` : '(fewer)'}
        </button>
      )}
    </>
  );
}
