import type { JSX } from 'preact';
import { usePage } from './context';
import { replace } from './route';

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
