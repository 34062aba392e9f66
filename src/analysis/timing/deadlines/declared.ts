import { groupByEach } from '../../../base/json';
import { parseLength } from '../../../base/lengths';
import { memo } from '../../../base/memo';
import { quoted } from '../../../base/wording';
import { CronError } from '../../../cron/errors';
import { tryParseCron } from '../../../cron/parse';
import { isZone, suggestZone } from '../../../cron/zones';
import type { DeadlineNote } from '../../../model/deadlines';
import { isKnownText } from '../../../model/references';
import { inTarget } from '../../lineage/declared';
import { isExternalPattern } from '../../lineage/external';
import { type Data, dataNamed } from '../../lineage/links';
import type { ProjectMember, ProjectTarget } from '../../project/project-target';
import { type ZonedCron, zonedCron } from '../simulation/firings';
import { dueTimesOf } from './worst';

/** A deadline in one target, with the bundles that it holds for. One in `lakeflow-cdk.yml` has all under that file. */
export interface HeldDeadline {
  readonly note: DeadlineNote;
  readonly members: readonly ProjectMember[];
}

/** What a deadline says once its references are replaced. */
export interface DueTerms {
  readonly tables: readonly Data[];
  readonly cron: ZonedCron;
  readonly expression: string;
  readonly timezone: string;
  /** In milliseconds. */
  readonly maxAge: number;
  readonly ignore: readonly string[];
}

/** Why a deadline cannot be judged. */
export interface InvalidTerms {
  readonly message: string;
  readonly hint: string;
}

/** The deadlines that hold in a target. Finding them reads no code. */
export const deadlinesIn = memo(({ name, members, surroundings }: ProjectTarget): HeldDeadline[] => {
  const byNote = groupByEach(members, ({ source, bundle }) =>
    [...source.deadlines, ...(surroundings.deadlines?.(source) ?? [])].filter(
      ({ targets }) => targets?.includes(name) ?? bundle.target.mode !== 'development',
    ),
  );
  return [...byNote].map(([note, own]) => ({ note, members: own }));
});

/** What some texts stand for. Only the bundles that know a text's references are asked, unless none does. */
function valuesOf(texts: readonly string[], members: readonly ProjectMember[]): string[] {
  const all = texts.flatMap((text) => {
    if (isKnownText(text)) return text;
    const values = members.flatMap(({ bundle }) => inTarget(bundle, text));
    return values.some(isKnownText) ? values.filter(isKnownText) : values;
  });
  return [...new Set(all)];
}

/** The terms of a deadline in its target. */
export const termsOf = memo(({ note, members }: HeldDeadline): DueTerms | InvalidTerms => {
  const [tables, ignore] = [note.tables, note.ignore ?? []].map((names) => valuesOf(names, members));
  const [[expression = ''], [timezone = '']] = [note.cron, note.timezone].map((text) => valuesOf([text], members));
  const wrong = tables.find((name) => !dataNamed(name)) ?? ignore.find((name) => !isExternalPattern(name));
  if (wrong !== undefined || !tables.length)
    return {
      message: `${quoted(wrong ?? '')} is no table`,
      hint: 'write catalog.schema.table, or under `ignore` also catalog.schema.*',
    };
  if (!isZone(timezone))
    return {
      message: `${quoted(timezone)} is not a Java zone id`,
      hint: `write ${quoted(suggestZone(timezone) ?? 'Europe/Warsaw')} or the like`,
    };
  const [fields, cron] = [tryParseCron(expression), zonedCron(expression, timezone)];
  if (fields instanceof CronError || !cron)
    return {
      message: `cron ${quoted(expression)} ${fields instanceof CronError && fields.message}`,
      hint: "write it in Quartz syntax, such as '0 0 7 * * ?'",
    };
  if (!dueTimesOf(cron).length)
    return {
      message: `cron ${quoted(expression)} does not fire in every year`,
      hint: 'choose days that each year has',
    };
  return {
    tables: tables.flatMap((name) => dataNamed(name) ?? []),
    cron,
    expression,
    timezone,
    maxAge: Number(parseLength(note.maxAge)),
    ignore,
  };
});
