import type { Affected, CheckVerdict, Feed, Impact } from '../analysis/lineage/impact/impact';
import { counted, listed, printable, withCommas } from '../base/wording';
import type { SourceLocation } from '../model/diagnostics';

/** How many lines a list has without `--all`. */
const SHOWN = 20;

const at = (location: SourceLocation | undefined): string => (location ? `${location.file}:${location.line}` : '');
const aside = (...parts: (string | undefined)[]): string =>
  parts.some(Boolean) ? ` (${parts.filter(Boolean).join(', ')})` : '';

/** Where a feed comes from, and whether it is live, in parentheses. */
export function evidenceOf({ task, state, how, location }: Feed): string {
  const evidence = how && `${how === 'read' ? 'read from' : 'declared at'} ${at(location) || 'its construct'}`;
  return aside(state === 'by hand' ? 'started by hand' : state, task && `task ${task}`, evidence);
}

/** What a writer does to a subject, to follow its name. */
const deedOf = ({ verb = 'writes', table }: Feed): string => `${verb} ${table ? `${table} under it` : 'it'}`;

/** What feeds a subject, as a clause about "it". */
export function describeFeed(feed: Feed): string {
  const { role, name } = feed;
  const text = {
    writer: `${name} ${deedOf(feed)}`,
    external: `something outside the project ${deedOf(feed)}`,
    trigger: `it runs ${name}`,
    caller: `${name} runs it`,
    input: `it reads ${name}`,
  }[role];
  return text + evidenceOf(feed);
}

/** What a `FreshnessCheck` would do, to follow the name of its job. */
export function describeCheck({ task, table, certain, notified }: CheckVerdict): string {
  const verdict = certain ? `fails on ${table}` : `may fail on ${table}, which is still written, from old data`;
  return `(task ${task}) ${verdict}, and tells ${listed(notified) || 'nobody'}`;
}

/** What keeps `trigger-without-writer` from running. */
function missingLines({ closedWorld, unknown }: Impact, most: number): string[] {
  const { hasExternal, hasGaps, withoutWriter } = closedWorld;
  const open = unknown.filter(({ within }) => !within).length;
  const which = open < unknown.length ? ' that may write anything' : '';
  return [
    open > 0 && `declare \`writes\` on the unknown ${open > 1 ? 'tasks' : 'task'} above${which}`,
    !hasExternal && 'list under `external` in lakeflow-cdk.yml what is written from outside, or write `external: []`',
    hasGaps && 'some bundle cannot be loaded whole, or defines resources in Python',
    withoutWriter.length > 0 && `no live writer is known for ${listed(withoutWriter, 'and', most)}`,
  ].filter((line) => line !== false);
}

function headline({ target, subject: { kind, name }, alreadyStopped, affected, pausedWaiters }: Impact): string {
  const outcome = affected.length + pausedWaiters.length ? ':' : ', no job is known to be affected.';
  return alreadyStopped
    ? `In ${target}, the ${kind} ${name} ${alreadyStopped}. While that lasts${outcome}`
    : `If the ${kind} ${name} stops in ${target}${outcome}`;
}

function unknownLine({ name, task, reason, within, location }: Impact['unknown'][number]): string {
  const bounds = within ? `; that can only be ${listed(within, 'or', 3)}` : '';
  return `${name}${task ? `, task ${task}` : ''}: ${reason}${aside(at(location))}${bounds}`;
}

/** An impact for people. */
export function impactText(impact: Impact, all: boolean): string {
  const { affected, fedBy, upstream, tasks, unknown, closedWorld } = impact;
  const most = all ? Infinity : SHOWN;
  const block = (heading: string, lines: readonly string[], otherwise?: string): string[][] => {
    const rest = lines.length > most ? [`and ${withCommas(lines.length - most)} more; use --all`] : [];
    if (!lines.length) return otherwise ? [[otherwise]] : [];
    return [[heading, ...[...lines.slice(0, most), ...rest].map((line) => `  ${line}`)]];
  };
  const jobs = (heading: string, verb: string, isMeant: (job: Affected) => boolean): string[][] => {
    const lines = affected.filter(isMeant).map(({ name, cause }) => `${name}, which ${verb} ${cause}`);
    return block(heading, lines);
  };
  const further = upstream.map(({ kind, name }) => (kind === 'pipeline' ? `the pipeline ${name}` : name));
  const blocks = [
    [headline(impact)],
    ...jobs('Never start again:', 'waits for', ({ effect }) => effect === 'never-starts'),
    ...jobs('Keep running green on stale data:', 'uses', ({ effect, noticed }) => effect === 'stale' && !noticed),
    ...jobs('Keep starting, and fail their own check:', 'uses', ({ noticed }) => noticed),
    ...block(
      'Would wait too, but are paused or cannot run:',
      impact.pausedWaiters.map(({ name, cause }) => `${name}, which waits for ${cause}`),
    ),
    ...block(
      'A FreshnessCheck would notice:',
      impact.freshnessChecks.map((check) => `${check.name} ${describeCheck(check)}`),
      affected.length ? 'No FreshnessCheck would notice, so nobody is told.' : undefined,
    ),
    ...block('What feeds it:', fedBy.map(describeFeed), 'Nothing is known to feed it.'),
    ...(further.length ? [[`Upstream: ${listed(further, 'and', most)}`]] : []),
    ...block(
      `The writes of ${withCommas(unknown.length)} of ${counted(tasks, 'task')} are unknown, so there may be more:`,
      unknown.map(unknownLine),
      `No task is unknown: the writes of ${tasks === 1 ? 'the only one' : `all ${withCommas(tasks)}`} are declared or read.`,
    ),
    ...(closedWorld.closed ? [] : block('For trigger-without-writer to run:', missingLines(impact, most))),
  ];
  return `${blocks.map((lines) => lines.map(printable).join('\n')).join('\n\n')}\n`;
}
