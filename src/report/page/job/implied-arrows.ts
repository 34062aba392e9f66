import { reachable } from '../../../base/graph';
import { groupBy } from '../../../base/json';
import { memoByText } from '../../../base/memo';
import type { Arrow } from '../layout';

/** The arrows without those that a longer way implies. One for an outcome of a condition always stays. */
export function withoutImplied(arrows: readonly Arrow[]): Arrow[] {
  const next = new Map([...groupBy(arrows, ({ from }) => from)].map(([id, own]) => [id, own.map(({ to }) => to)]));
  const beyond = memoByText((id) => reachable(next, id));
  // In a circle each arrow seems to be implied by the others.
  const isImplied = ({ from, to }: Arrow): boolean =>
    !!next.get(from)?.some((other) => other !== to && beyond(other).has(to) && !beyond(to).has(other));
  return arrows.filter((arrow) => /^(?:true|false)/.test(arrow.label ?? '') || !isImplied(arrow));
}
