import { matchesWithGaps } from '../../base/glob';
import type { ProjectTarget } from '../project/project-target';
import { inTarget } from './declared';
import { type Data, dataNamed, fileId, tableId } from './links';

/** Databricks writes these. */
const ALWAYS = ['system.*', 'samples.*'];

const isPath = (text: string): boolean => text.includes('/');

/** Whether an entry of `external` can match anything. A `*` stands for any text, dots and slashes too. */
export function isExternalPattern(text: string): boolean {
  if (isPath(text)) return dataNamed(text) !== undefined;
  return /\*|\$\{/.test(text) ? !/\s/.test(text.replace(/`[^`]*`/g, '')) : dataNamed(text) !== undefined;
}

/** A test of whether a table or folder is written from outside the project. A folder covers those inside it. */
export function externalTest({ members, surroundings }: ProjectTarget): (data: Data) => boolean {
  const entries = [...ALWAYS, ...(surroundings.external ?? [])].flatMap((entry) =>
    entry.includes('${') ? members.flatMap(({ bundle }) => inTarget(bundle, entry)) : entry,
  );
  const withInside = (path: string): string => `${fileId(path).replace(/(?<![/*])$/, '/')}*`;
  const patterns = [...new Set(entries)].map((entry) =>
    (isPath(entry) ? withInside(entry) : tableId(entry)).split('*'),
  );
  const plain = new Set(patterns.flatMap((pieces) => (pieces.length === 1 ? pieces : [])));
  const wild = patterns.filter((pieces) => pieces.length > 1);
  // Files that arrive inside a watched folder arrive in it too.
  const holds = ({ kind, name }: Data, [start]: readonly string[]): boolean =>
    kind === 'folder' && start.startsWith(name);
  return (data) =>
    plain.has(data.name) || wild.some((pieces) => matchesWithGaps(pieces, data.name) || holds(data, pieces));
}
