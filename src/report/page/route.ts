// All that the page shows follows from the part of its address after `#`, so each view has a link and Back works.
import { useLayoutEffect, useState } from 'preact/hooks';

/** In the order that a link has them, so that one view has one address. */
const FIELDS = [
  ...(['view', 'job', 'task', 'node', 'reach', 'fleet', 'part', 'week', 'hour'] as const),
  ...(['search', 'bundle', 'tag', 'trigger', 'state', 'told', 'severity', 'rule', 'sort'] as const),
  ...(['target', 'zone', 'theme'] as const),
];

type RouteField = (typeof FIELDS)[number];

export type Route = Readonly<Partial<Record<RouteField, string>>>;

/** What an entry of the history remembers. One that has not been shown yet has none. */
interface Visit {
  readonly scrollY?: number;
  /** The field whose choice has led here. */
  readonly chosen?: RouteField;
}

let current: Route = {};
let draw = (_: Route): void => {};

const parse = (href: string): Route =>
  Object.fromEntries([...new URLSearchParams(href.slice(1))].filter(([, value]) => value));

/** What the entry that is shown remembers. */
export const visit = (): Visit => history.state ?? {};

/** The link to a route. */
function hrefOf(route: Route): string {
  const fields = FIELDS.flatMap((field) => (route[field] ? [[field, route[field]]] : []));
  return `#${new URLSearchParams(fields)}`.replaceAll('%2F', '/');
}

/** The link to this view with some fields changed. */
export const hrefWith = (changes: Route): string => hrefOf({ ...current, ...changes });

/** The link to another view, in the same time zone and theme, and in the same target unless it names one. */
export function hrefTo(route: Route): string {
  const { target, zone, theme } = current;
  return hrefOf({ ...route, target: route.target ?? target, zone, theme });
}

function show(route: Route): Route {
  history.replaceState(visit(), '', hrefOf(route));
  current = parse(hrefOf(route));
  draw(current);
  return current;
}

/** Changes some fields without a step in the history, as for each letter of a search. */
export function replace(changes: Route): void {
  show({ ...current, ...changes });
}

/** Changes a field in a step of its own. Typing in a list chooses one value after another, which are all that step. */
export function choose(field: RouteField, value: string): void {
  if (visit().chosen !== field) history.pushState({ chosen: field } satisfies Visit, '');
  replace({ [field]: value });
}

/** Back keeps the theme and the zone that the reader has set since, but an hour means nothing in another zone. */
function follow(defaults: Route): void {
  const given = { ...defaults, ...parse(location.hash) };
  show(history.state ? { ...given, theme: current.theme, zone: given.hour ? given.zone : current.zone } : given);
}

/** The route, for a component that stays for as long as the page does. The address always has the fields of `defaults`. */
export function useRoute(defaults: Route): Route {
  const [route, setRoute] = useState(() => show({ ...defaults, ...parse(location.hash) }));
  useLayoutEffect(() => {
    draw = setRoute;
    addEventListener('hashchange', () => follow(defaults));
    addEventListener('click', () => history.replaceState({ ...visit(), scrollY } satisfies Visit, ''));
  }, []);
  return route;
}
