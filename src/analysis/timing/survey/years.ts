import { memo } from '../../../base/memo';
import type { Caveat } from '../caveats';
import type { Circuit } from '../circuit';
import { cronOf } from '../simulation/firings';

/** Set if a schedule of a circuit names its years, since it is played in every year all the same. */
export const yearsCaveatOf = memo(({ triggers }: Circuit): Caveat | undefined => {
  const limited = [...triggers.values()].find(({ trigger }) => cronOf(trigger)?.fields.years);
  const subject = `the years that the schedule of ${limited?.key} names`;
  return limited && { kind: 'branch', subject, advice: 'take the years out of its cron' };
});
