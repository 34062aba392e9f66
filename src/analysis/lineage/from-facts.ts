import { groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import type { DataFact, Facts, Placed, WriteMode } from '../../code/trace/facts';
import { HOLE, unsealed } from '../../code/trace/text';
import { bringsData, type DataLink, type Doubt, dataNamed, type Effects, fileId, tableId } from './links';

/** Of several writes to one table, the first of these that is among them says how it is written. */
const MODES: readonly WriteMode[] = ['replace', 'define', 'change', 'append', 'create'];

/** The reasons for doubt as one, which is bounded only if each of them is. */
function doubtOf(doubts: Facts['doubts']): Doubt | undefined {
  const open = doubts.find(({ within }) => !within?.replaceAll(HOLE, ''));
  const first = open ?? doubts[0];
  if (!first) return undefined;
  const patternOf = (within = ''): string =>
    (within.includes('/') ? fileId : tableId)(unsealed(within).replace(new RegExp(`${HOLE}+`, 'g'), '*'));
  return {
    reason: unsealed(first.reason),
    ...(first.place.file && { site: first.place }),
    ...(!open && { within: [...new Set(doubts.map(({ within }) => patternOf(within)))] }),
  };
}

function linkOf(fact: DataFact & Placed): DataLink | undefined {
  const { name, mode, isView, isMaterialized, addsNothing, isCertain, place } = fact;
  const data = dataNamed(unsealed(name));
  if (!data) return undefined;
  return {
    ...data,
    site: place,
    how: 'read',
    ...(mode && { mode }),
    ...(isView && { isView }),
    ...(isMaterialized && { isMaterialized }),
    ...(addsNothing && { addsNothing }),
    ...(data.kind === 'table' && (fact.needsTable ?? mode === 'change') && { needsTable: true }),
    ...(!isCertain && { isGuarded: true }),
  };
}

/**
 * One link for each name: the first, or that of the write which does most. It adds nothing only if no other write to that
 * name brings data, and there is no `doubt` that could hide one.
 */
function distinct(links: readonly DataLink[], doubt?: Doubt): DataLink[] {
  const rank = ({ mode }: DataLink): number => (mode ? MODES.indexOf(mode) : 0);
  return Array.from(groupBy(links, ({ name }) => name).values(), (same) => {
    const { addsNothing, needsTable, ...best } = same.reduce((most, link) => (rank(link) < rank(most) ? link : most));
    return {
      ...best,
      ...(addsNothing && !doubt && !same.some(bringsData) && { addsNothing }),
      ...(same.every((link) => link.needsTable) && { needsTable }),
    };
  });
}

/** What some code writes and reads, going by its facts. */
export const effectsOf = memo(
  ({ data, doubts, unnamedReads }: Pick<Facts, 'data' | 'doubts' | 'unnamedReads'>): Effects => {
    const feeding = groupBy(
      data.filter(({ feeds }) => feeds),
      ({ feeds = '' }) => tableId(unsealed(feeds)),
    );
    const vague = new Set(unnamedReads.map(({ feeds = '' }) => tableId(unsealed(feeds))));
    const withSources = (link: DataLink): DataLink => {
      if (link.mode !== 'define' || vague.has(link.name)) return link;
      const sources = (feeding.get(link.name) ?? []).flatMap((read) => linkOf(read)?.name ?? []);
      return { ...link, sources: [...new Set(sources)] };
    };
    const links = data.flatMap((fact) => linkOf(fact) ?? []);
    const unnamed = data.filter((fact) => fact.mode && !linkOf(fact));
    const doubt = doubtOf([
      ...doubts,
      ...unnamed.map((one) => ({ ...one, reason: 'it writes to a name that is not known' })),
    ]);
    return {
      writes: distinct(
        links.filter(({ mode }) => mode),
        doubt,
      ).map(withSources),
      reads: distinct(links.filter(({ mode }) => !mode)),
      ...(doubt && { doubt }),
      ...(unnamedReads.length > 0 && { mayReadMore: true }),
    };
  },
);
