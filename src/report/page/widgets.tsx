import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../base/wording';
import type { SourceLocation } from '../../model/diagnostics';
import { usePage } from './context';
import { go, type Route, replace } from './route';
import { byName, SIGNS, type Sign } from './words';

/** A long name, with a line break allowed after each of its parts. */
export const breakable = (name: string): (string | JSX.Element)[] =>
  name.split(/(?<=[/._])(?=\w)/).flatMap((part, index) => (index ? [<wbr key={index} />, part] : part));

/** With `count`, it says how many things have the sign. */
export function Badge({ sign, count }: { sign: Sign; count?: number }): JSX.Element {
  const [text, tone, meaning] = SIGNS[sign];
  return (
    <span class={`badge ${tone}`} title={meaning}>
      {count === undefined ? text : `${withCommas(count)} × ${text}`}
    </span>
  );
}

export function Badges({ signs }: { signs: readonly Sign[] }): JSX.Element {
  return (
    <span class="badges">
      {signs.map((sign) => (
        <Badge key={sign} sign={sign} />
      ))}
    </span>
  );
}

/** The sentence that stands in for a view with nothing to show. */
export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function Place({ at }: { at: SourceLocation | undefined }): JSX.Element | null {
  return at ? <code class="quiet">{breakable(`${at.file}:${at.line}`)}</code> : null;
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** An entry of a `dl`. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

type Some<T> = [some: readonly T[], more: JSX.Element | null];

/** The first `count` items, and the button that shows more. It stays when all are shown, and so keeps the focus. */
export function someOf<T>(
  items: readonly T[],
  step: number,
  count: number,
  setCount: (count: number) => void,
): Some<T> {
  const left = items.length - count;
  const more = (
    <button type="button" class="more" onClick={() => setCount(left > 0 ? count * 4 : step)}>
      {left > 0 ? `Show more (${withCommas(left)} left)` : 'Show fewer'}
    </button>
  );
  return [items.slice(0, count), items.length > step ? more : null];
}

/** The same with a count of its own. A browser is slow with thousands of rows. */
export function useSome<T>(items: readonly T[], step: number): Some<T> {
  return someOf(items, step, ...useState(step));
}

interface ListProps<T> {
  readonly items: readonly T[];
  readonly look?: 'lines' | 'chips' | 'cards' | 'rows';
  readonly step?: number;
  readonly children: (item: T) => ComponentChildren;
}

export function List<T>({ items, look = 'lines', step = 12, children }: ListProps<T>): JSX.Element {
  const [some, more] = useSome(items, step);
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

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  readonly options: readonly string[];
  readonly nameOf?: (value: string) => string;
  readonly onChange: (value: string) => void;
}

export function Choice({ label, value, options, nameOf = String, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function SearchBox({ hint }: { hint: string }): JSX.Element {
  return (
    <label class="field search">
      <span>Search</span>
      <input
        type="search"
        placeholder={hint}
        value={usePage().route.search ?? ''}
        onInput={({ currentTarget }) => replace({ search: currentTarget.value })}
      />
    </label>
  );
}

interface FilterProps {
  readonly field: keyof Route;
  readonly label: string;
  readonly values: readonly string[];
  readonly nameOf?: (value: string) => string;
}

/** A choice among values, kept in the route. It is left out where there is nothing to choose. */
export function Filter({ field, label, values, nameOf = String }: FilterProps): JSX.Element | null {
  const chosen = usePage().route[field];
  const options = [...new Set([...values, ...(chosen ? [chosen] : [])])].sort((a, b) => byName(nameOf(a), nameOf(b)));
  if (options.length < 2 && !chosen) return null;
  return (
    <Choice
      label={label}
      value={chosen ?? ''}
      options={['', ...options]}
      nameOf={(value) => (value ? nameOf(value) : 'All')}
      onChange={(value) => go({ [field]: value })}
    />
  );
}
