// An edit is certain only once a check of the edited text has shown that its finding goes, and that no other comes.
import { isUtf8 } from 'node:buffer';
import { disk, realPath } from '../../base/files';
import { groupBy, groupByEach, type Path } from '../../base/json';
import { memoByText } from '../../base/memo';
import { pathInTarget } from '../../model/findings';
import { type EditedTexts, withEdits } from '../../model/write/edits';
import { isGenerated } from '../../model/write/generated-files';
import type { TargetFinding } from '../../rules/engine/collate';
import { type BundleFindings, newAmong } from './novelty';
import { type Inspection, type Proposal, proposalsOf } from './proposals';

/** Checks the project as it would be with some texts. */
export type Inspect = (texts: EditedTexts) => Promise<Inspection>;

/** A check, with the texts that it was made on. */
interface State {
  readonly texts: EditedTexts;
  readonly inspection: Inspection;
}

/** Edits that have passed together. */
interface Trial extends State {
  readonly passed: readonly Proposal[];
}

/** The text of a file that is the user's to edit: it is written by hand, in UTF-8, and no package has brought it. */
function editableText(file: string): string | undefined {
  if (disk.kindOf(file) !== 'file' || /[\\/]node_modules[\\/]/.test(file)) return undefined;
  const bytes = disk.read(file, Number.POSITIVE_INFINITY);
  return isUtf8(bytes) && !isGenerated(bytes.toString()) ? bytes.toString() : undefined;
}

/** The findings that one check has and another lacks. */
function onlyIn(one: Inspection, other: Inspection): TargetFinding[] {
  const byRoot = new Map(other.found.map((bundle) => [bundle.source.rootFile, bundle]));
  const counterpart = ({ source }: BundleFindings): BundleFindings =>
    byRoot.get(source.rootFile) ?? { source, findings: [] };
  return one.found.flatMap((bundle) => newAmong(bundle, counterpart(bundle)));
}

const prefixesOf = (path: Path): string[] => [...path.keys(), path.length].map((end) => path.slice(0, end).join('\0'));

/** For each finding that has come with some edits, those that are nearest to it. Or else each edit whose finding has stayed. */
function suspectsAmong(proposals: readonly Proposal[], before: Inspection, after: Inspection): (readonly Proposal[])[] {
  const below = groupByEach(proposals, ({ mended }) => prefixesOf(pathInTarget(mended[0].finding)));
  const nearest = (finding: TargetFinding): readonly Proposal[] =>
    below.get(prefixesOf(pathInTarget(finding)).findLast((prefix) => below.has(prefix)) ?? '') ?? proposals;
  const added = onlyIn(after, before);
  if (added.length) return [...new Set(added.map(nearest))];
  const gone = new Set(onlyIn(before, after));
  return proposals.flatMap((one) => (one.mended.some(({ finding }) => gone.has(finding)) ? [] : [[one]]));
}

/** A file with its edits made. Its path has no links. */
export interface MendedFile {
  readonly file: string;
  readonly before: string;
  readonly after: string;
  readonly edits: number;
}

/** Finds out which edits are certain, in memory. */
export class Mending {
  private readonly original = memoByText(editableText);

  constructor(private readonly inspect: Inspect) {}

  /** The certain edits to the files as they are. */
  async edits(): Promise<readonly Proposal[]> {
    return (await this.certainIn(await this.stateWith(new Map()))).passed;
  }

  /**
   * Makes certain edits until there are none, so that doing it again changes nothing. It also gives those that are left
   * since they would bring another finding.
   */
  async mendAll(): Promise<{ files: MendedFile[]; left: Proposal[] }> {
    const made: Proposal[] = [];
    let trial = await this.certainIn(await this.stateWith(new Map()));
    for (; trial.passed.length; trial = await this.certainIn(trial)) made.push(...trial.passed);
    const files = Array.from(
      groupBy(made, ({ edit }) => edit.file),
      ([file, { length }]) => ({
        file,
        before: this.original(file) as string,
        after: trial.texts.get(file) as string,
        edits: length,
      }),
    );
    return { files, left: this.proposalsIn(trial) };
  }

  private async stateWith(texts: EditedTexts): Promise<State> {
    return { texts, inspection: await this.inspect(texts) };
  }

  private proposalsIn({ texts, inspection }: State): Proposal[] {
    return proposalsOf(inspection, (file) => texts.get(file) ?? this.original(file));
  }

  private textsWith(proposals: readonly Proposal[], { texts, inspection }: State): EditedTexts {
    const result = new Map(texts);
    const edits = proposals.map(({ edit }) => edit);
    for (const [file, own] of groupBy(edits, (edit) => edit.file))
      result.set(file, withEdits(texts.get(file) ?? (this.original(file) as string), own));
    for (const path of inspection.bundles.flatMap(({ source }) => source.yamlFiles)) {
      const text = result.get(realPath(path));
      if (text !== undefined) result.set(path, text);
    }
    return result;
  }

  /** As many of the edits that a check proposes as pass together. Of several that are suspect, half are put off. */
  private async certainIn(state: State): Promise<Trial> {
    let best: Trial = { ...state, passed: [] };
    const open = new Set(this.proposalsIn(state));
    let tried = [...open];
    while (tried.length) {
      const passed = [...best.passed, ...tried];
      const edited = await this.stateWith(this.textsWith(passed, state));
      const suspects = suspectsAmong(tried, state.inspection, edited.inspection);
      if (!suspects.length) best = { ...edited, passed };
      const settled = suspects.length ? suspects.filter(({ length }) => length === 1).flat() : tried;
      for (const one of settled) open.delete(one);
      const putOff = new Set(suspects.flatMap((some) => some.slice(some.length >> 1)));
      const rest = suspects.length ? tried.filter((one) => !putOff.has(one)) : [];
      tried = rest.length ? rest : [...open];
    }
    return best;
  }
}
