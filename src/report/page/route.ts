// All that the page shows follows from the part of its address after `#`, so each view has a link and Back works.
import { useEffect, useState } from 'preact/hooks';

type RouteField =
  | 'target'
  | 'zone'
  | 'theme'
  | 'view'
  | 'search'
  | 'bundle'
  | 'tag'
  | 'trigger'
  | 'state'
  | 'sort'
  | 'rows'
  | 'job'
  | 'task'
  | 'node'
  | 'fleet'
  | 'part'
  | 'week'
  | 'hour'
  | 'severity'
  | 'rule';

export type Route = Readonly<Partial<Record<RouteField, string>>>;

const current = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The link to a route. */
export function hrefOf(route: Route): string {
  const fields = Object.entries(route).filter((field): field is [string, string] => Boolean(field[1]));
  return `#${new URLSearchParams(fields)}`.replaceAll('%2F', '/');
}

/** The link to this view with some fields changed. */
export const hrefWith = (changes: Route): string => hrefOf({ ...current(), ...changes });

/** The link to another view, in the same target, time zone and theme. */
export function hrefTo(route: Route): string {
  const { target, zone, theme } = current();
  return hrefOf({ ...route, target, zone, theme });
}

/** Goes to this view with some fields changed. */
export function go(changes: Route): void {
  location.hash = hrefWith(changes);
}

/** The same without a step in the history, as for each letter of a search. */
export function replace(changes: Route): void {
  history.replaceState(null, '', hrefWith(changes));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** The route, for a component that stays for as long as the page does. */
export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = (): void => setRoute(current());
    addEventListener('hashchange', update);
    addEventListener('click', () => history.replaceState({ scrollY }, ''));
    update();
  }, []);
  return route;
}
