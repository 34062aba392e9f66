import { posix } from 'node:path';
import { glob } from '../../base/glob';
import { asList, groupBy } from '../../base/json';
import { nearest } from '../../base/suggest';
import { counted, listed, quoted } from '../../base/wording';
import type { Finding } from '../../model/findings';
import { type LeftOutFile, leftOutFiles } from '../../model/read/left-out';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

/** The pattern that takes in a file, and those like it. */
const patternFor = ({ path }: LeftOutFile): string => posix.join(posix.dirname(path), `*${posix.extname(path)}`);

/** What to list for some files: a pattern, unless that would take in others too, which may be set aside. */
function entriesFor(files: readonly LeftOutFile[], { source }: TargetContext): string[] {
  return [...groupBy(files, patternFor)].flatMap(([pattern, alike]) => {
    const isExact = pattern.includes('/') && glob(source.files, source.root, pattern).length === alike.length;
    return isExact ? pattern : alike.map(({ path }) => path);
  });
}

/** The entry of `include` that was most likely meant to take in a file: one that is a slip, or one for a folder above. */
function entryMeantFor(file: LeftOutFile, entries: readonly string[]): number {
  const slip = nearest(patternFor(file), entries);
  const isAbove = (entry: string): boolean => entry.includes('/') && file.path.startsWith(`${entry.split('/')[0]}/`);
  return slip === undefined ? entries.findIndex(isAbove) : entries.indexOf(slip);
}

function hintFor(files: readonly LeftOutFile[], entry: string | undefined, context: TargetContext): string {
  const { source } = context;
  const wanted = listed(entriesFor(files, context).map(quoted));
  const add = `add ${wanted} to \`include\`, or remove what is not to be deployed`;
  if (entry?.includes('**')) return `${add}; ** matches exactly one folder`;
  if (entry === undefined || glob(source.files, source.root, entry).length) return add;
  return `${quoted(entry)} matches nothing; ${add}`;
}

/** Whether a finding is about the bundle's `include`, which may be misplaced. That of `sync` is another. */
const isAboutInclude = ({ path: [section, field] }: Finding): boolean =>
  section === 'include' || (field === 'include' && section !== 'sync');

function checkLeftOut(context: TargetContext): void {
  const { bundle, source, partial, eachPlace, report } = context;
  const entries = asList(bundle.include).map((entry) => posix.normalize(String(entry)));
  // An entry that the CLI cannot follow has a finding of its own.
  if (source.incomplete || source.findings.some(isAboutInclude)) return;
  for (const [index, files] of groupBy(leftOutFiles(source), (file) => entryMeantFor(file, entries))) {
    // Python code may read YAML of its own.
    if (partial && index < 0) continue;
    const others = !eachPlace && files.length > 1 ? `, and ${counted(files.length - 1, 'more file')} of resources` : '';
    const hint = hintFor(files, entries[index], context);
    for (const { path, key } of eachPlace ? files : files.slice(0, 1))
      report(`${quoted(key)} is never deployed, since \`include\` leaves out ${quoted(path)}${others}`, {
        at: index >= 0 ? ['include', index] : [entries.length ? 'include' : 'bundle'],
        hint,
      });
  }
}

/** Rules about what `include` takes in. */
export const includeRules: BuiltInRule[] = [
  {
    id: 'include-misses-files',
    severity: 'warning',
    strikes: 'never',
    source: `${SOURCES.recorded}; ${SOURCES.cli}`,
    summary:
      'A file of resources is never deployed, since no `include` entry takes it in; or an entry holds a variable, or is not in the root file. Files that are generated, ignored by git, named in a comment of the root file, or under a name such as `archive` or `examples` are left alone.',
    fix: 'List a pattern for each folder, in the root file, without variables.',
    checkBundle: checkLeftOut,
  },
];
