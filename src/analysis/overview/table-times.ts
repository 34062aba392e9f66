// How often a table is written and how old it gets, in words.
import { formatLength } from '../../base/lengths';
import { memo } from '../../base/memo';
import { withCommas } from '../../base/wording';
import { DAY_MILLIS } from '../../cron/zones';
import type { Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import { YEAR } from '../timing/calendar';
import type { Caveat } from '../timing/caveats';
import { isSupplied } from '../timing/supplies';
import { Freshness, type GreatestAge, type WriteRate } from '../timing/survey/freshness';
import { timingOf } from '../timing/timing';
import type { TableOverview, TimeAnswer } from './overview';

const DAYS = (YEAR.to - YEAR.from) / DAY_MILLIS;
const PERIODS = [
  ['a day', 1],
  ['a week', 7],
  ['a month', 365 / 12],
  ['a year', 365],
] as const;

const TOO_MANY: TimeAnswer = { text: 'not worked out', note: 'It rests on more runs than the report follows.' };

const freshnessOf = memo((lineage: Lineage) => new Freshness(timingOf(lineage)));
const toTheSecond = (millis: number): string => formatLength(Math.round(millis / 1000) * 1000);
const dependsOn = (caveat: Caveat | undefined): string | undefined => caveat && `It depends on ${caveat.subject}.`;

/** `5 times a week`, in the shortest period that has a nearly whole number of them. */
function describeRate(count: number): string {
  const rates = PERIODS.map(([period, days]) => ({ period, rate: (count * days) / DAYS }));
  const isWhole = (rate: number): boolean => rate >= 0.9 && Math.abs(rate - Math.round(rate)) <= rate * 0.02;
  const exact = rates.slice(0, -1).find(({ rate }) => isWhole(rate));
  const { period, rate } = exact ?? rates.find((one) => one.rate >= 0.9) ?? rates[3];
  const times = Math.max(1, Math.round(rate));
  return `${exact ? '' : 'about '}${['once', 'twice'][times - 1] ?? `${withCommas(times)} times`} ${period}`;
}

function oftenOf({ count, caveat }: WriteRate, pause = Infinity): TimeAnswer {
  if (!count) return { text: caveat ? 'at no fixed times' : 'never, as things are', note: dependsOn(caveat) };
  const bound = caveat?.kind === 'outside' ? 'at least ' : '';
  const gap = pause < Infinity && !caveat ? `The longest pause is ${toTheSecond(pause)}.` : undefined;
  return { text: `${bound}${describeRate(count)}`, note: dependsOn(caveat) ?? gap };
}

function ageOf({ age, source, caveat }: GreatestAge, data: Data, freshness: Freshness): TimeAnswer {
  if (age < Infinity) return { text: `${caveat ? 'about' : 'up to'} ${toTheSecond(age)}`, note: dependsOn(caveat) };
  const unknown = freshness.rateOf(source)?.caveat;
  if (unknown) return { text: 'no limit is known', note: source.name === data.name ? undefined : dependsOn(unknown) };
  const note =
    source.name === data.name ? undefined : `It rests on ${source.name}, which is never written as things are.`;
  return { text: 'older without limit', note };
}

/** Nothing is said of what no run loads, such as a table that is only created. */
export function tableTimes(lineage: Lineage, data: Data): Pick<TableOverview, 'often' | 'age'> {
  if (!isSupplied(timingOf(lineage).supplies.loadsOf(data))) return {};
  const freshness = freshnessOf(lineage);
  const [rate, greatest] = [freshness.rateOf(data), freshness.greatestAgeOf(data)];
  const isView = lineage.views.sourcesOf(data).length > 0;
  return {
    often: rate ? oftenOf(rate, isView ? undefined : greatest?.pause) : TOO_MANY,
    age: greatest ? ageOf(greatest, data, freshness) : TOO_MANY,
  };
}
