import type { ComponentChildren, JSX } from 'preact';
import { groupBy } from '../../base/json';
import { withCommas } from '../../base/wording';
import type { SourceLocation } from '../../model/diagnostics';
import { usePage } from './context';
import { choose, type Route, replace } from './route';
import { byName, SIGNS, type Sign } from './words';

/** A long name, with a line break allowed after each of its parts. */
export const breakable = (name: string): (string | JSX.Element)[] =>
  name.split(/(?<=[/._])(?=\w)/).flatMap((part, index) => (index ? [<wbr key={index} />, part] : part));

export function Badge({ sign, text = SIGNS[sign][0] }: { sign: Sign; text?: string }): JSX.Element {
  const [, tone, meaning] = SIGNS[sign];
  return (
    <span class={`badge ${tone}`} title={meaning}>
      {text}
    </span>
  );
}

/** With `isCounted`, the signs are those of several things, and each says how many of them have it. */
export function Badges({ signs, isCounted }: { signs: readonly Sign[]; isCounted?: boolean }): JSX.Element {
  return (
    <span class="badges">
      {[...groupBy(signs, (sign) => sign)].map(([sign, { length }]) => (
        <Badge key={sign} sign={sign} text={isCounted ? `${withCommas(length)} × ${SIGNS[sign][0]}` : undefined} />
      ))}
    </span>
  );
}

/** A message, with each word in backticks as code. Those inside a quoted or dotted name are the user's, and stay. */
export function Prose({ lead, text }: { lead?: string; text: string }): JSX.Element {
  const parts = text.split(/(?<=^|\s)`([^`]+)`(?![^\s,;:)])/);
  return (
    <p>
      {lead && <strong>{lead}: </strong>}
      {parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </p>
  );
}

/** The sentence that stands in for a view with nothing to show. */
export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

/** The heading of a list that can be narrowed. Its children say what all of it is. */
export function Tally({
  shown,
  all,
  children,
}: {
  shown: number;
  all: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <h1 class="tally" aria-live="polite">
      {shown < all && `${withCommas(shown)} of `}
      {children}
    </h1>
  );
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
      onChange={(value) => choose(field, value)}
    />
  );
}
