import type { ScalarType } from '../../schema/types';
import { isTimestamp } from './yaml/scalars';

// Both forms are those of protobuf's JSON.
const DURATION = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d{0,9})?|\.\d{0,9})s$/;
const MAX_SECONDS = 315_576_000_000;
const TIMESTAMP = /^(?!0000)\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[-+]\d\d:\d\d)$/;

const SECONDS: Readonly<Record<string, number>> = { '': 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

function durationProblem(text: string): string | undefined {
  if (DURATION.test(text) && !(Math.abs(Number.parseInt(text, 10)) > MAX_SECONDS)) return undefined;
  if (text.includes('${')) return "put the whole value, with its 's', in the variable";
  const [, amount, unit] = /^(\d{1,9}) ?([mhdw]?)$/.exec(text) ?? [];
  return `write it in seconds, as ${amount ? `'${Number(amount) * SECONDS[unit]}s'` : "in '3600s'"}`;
}

/** How to mend a duration or a timestamp that the CLI cannot load. Unset for one that it can. */
export function formatProblem(text: string, format: NonNullable<ScalarType['format']>): string | undefined {
  if (format === 'duration') return durationProblem(text);
  return TIMESTAMP.test(text) && isTimestamp(text)
    ? undefined
    : "write it with its time and zone, as in '2030-01-31T06:00:00Z'";
}
