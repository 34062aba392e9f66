// How often a table is written and how old it gets, in words.
import { formatLength } from '../../base/lengths';
import { memo } from '../../base/memo';
import { withCommas } from '../../base/wording';
import { DAY_MILLIS } from '../../cron/zones';
import type { Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import { YEAR } from '../timing/calendar';
import type { Caveat } from '../timing/caveats';
import { isSupplied, type Supplies } from '../timing/supplies';
import { Freshness, type GreatestAge, type WriteRate } from '../timing/survey/freshness';
import { timingOf } from '../timing/timing';
import { standingOf } from './jobs';
import type { TableOverview, TimeAnswer } from './overview';

const DAYS = (YEAR.to - YEAR.from) / DAY_MILLIS;
const PERIODS = [
  ['a day', 1],
  ['a week', 7],
  ['a month', 365 / 12],
  ['a year', 365],
] as const;

const TOO_MANY: TimeAnswer = { text: 'not worked out', note: 'It rests on more runs than the report follows.' };

/** Such as only after a failure, or on a leap day. */
const UNSEEN = 'only at other times than those of a usual year';

const freshnessOf = memo((lineage: Lineage) => new Freshness(timingOf(lineage)));
const toTheSecond = (millis: number): string => formatLength(Math.round(millis / 1000) * 1000);
const dependsOn = (caveat: Caveat | undefined): string | undefined => caveat && `It depends on ${caveat.subject}.`;

/** `5 times a week`, in the shortest period that has a nearly whole number of them. */
function describeRate({ count, isDaily }: WriteRate): string {
  const rates = PERIODS.slice(isDaily ? 0 : 1).map(([period, days]) => ({ period, rate: (count * days) / DAYS }));
  const isWhole = (rate: number): boolean => rate >= 0.9 && Math.abs(rate - Math.round(rate)) <= rate * 0.02;
  const exact = rates.slice(0, -1).find(({ rate }) => isWhole(rate));
  const { period, rate } = exact ?? rates.find((one) => one.rate >= 0.9) ?? rates[rates.length - 1];
  const times = Math.max(1, Math.round(rate));
  return `${exact ? '' : 'about '}${['once', 'twice'][times - 1] ?? `${withCommas(times)} times`} ${period}`;
}

/** The answers about one table or folder. */
class TableTimes {
  private readonly freshness: Freshness;
  private readonly supplies: Supplies;

  constructor(
    private readonly lineage: Lineage,
    private readonly data: Data,
  ) {
    [this.freshness, this.supplies] = [freshnessOf(lineage), timingOf(lineage).supplies];
  }

  often(rate: WriteRate, pause = Infinity): TimeAnswer {
    const { count, more, fewer } = rate;
    if (!count && (more || fewer)) return { text: 'at no fixed times', note: dependsOn(more ?? fewer) };
    if (!count) return { text: this.isOff(this.data) ? 'never, as things are' : UNSEEN };
    const bound = fewer ? (more ? 'perhaps ' : 'at most ') : more ? 'at least ' : '';
    const isView = this.lineage.views.sourcesOf(this.data).length > 0;
    const hasEdits = this.supplies.of(this.data).writers.length > this.supplies.loadsOf(this.data).writers.length;
    const notes = [
      dependsOn(fewer ?? more) ?? (pause < Infinity && !isView && `The longest pause is ${toTheSecond(pause)}.`),
      hasEdits && 'What only deletes or corrects rows does not count.',
    ];
    return { text: bound + describeRate(rate), note: notes.filter(Boolean).join(' ') || undefined };
  }

  age({ age, source, caveat }: GreatestAge): TimeAnswer {
    if (age === Infinity) return this.endless(source);
    const bound = caveat ? (caveat.kind === 'drift' ? 'at least' : 'about') : 'up to';
    const parts = new Set(
      this.data.kind === 'folder' ? this.lineage.writesTo(this.data).map(({ link }) => link.name) : [],
    );
    if (parts.size > 1) return { text: `${bound} ${toTheSecond(age)} in its newest part`, note: dependsOn(caveat) };
    return { text: `${bound} ${toTheSecond(age)}`, note: dependsOn(caveat) };
  }

  /** The age of what rests on a source for which no write is played. */
  private endless(source: Data): TimeAnswer {
    const { more, fewer } = this.freshness.rateOf(source) ?? {};
    const isOff = !more && this.isOff(source);
    const why =
      dependsOn(more ?? fewer) ??
      `It rests on ${source.name}, which is ${isOff ? 'never written as things are' : `written ${UNSEEN}`}.`;
    return {
      text: isOff ? 'older without limit' : 'no limit is known',
      note: source.name === this.data.name ? undefined : why,
    };
  }

  /** Whether each of its writers is paused, cannot run or waits in vain. */
  private isOff(data: Data): boolean {
    const { starved } = standingOf(this.lineage);
    return this.supplies.loadsOf(data).writers.every(({ task }) => starved.works.has(task.work));
  }
}

/** Nothing is said of what no run loads, such as a table that is only created. */
export function tableTimes(lineage: Lineage, data: Data): Pick<TableOverview, 'often' | 'age'> {
  if (!isSupplied(timingOf(lineage).supplies.loadsOf(data))) return {};
  const [freshness, times] = [freshnessOf(lineage), new TableTimes(lineage, data)];
  const [rate, greatest] = [freshness.rateOf(data), freshness.greatestAgeOf(data)];
  return {
    often: rate ? times.often(rate, greatest?.pause) : TOO_MANY,
    age: greatest ? times.age(greatest) : TOO_MANY,
  };
}
