// The edits that the findings of a check propose, in the files and places that may be edited.
import { realPath } from '../../base/files';
import { groupBy, isContainer } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import type { Site } from '../../base/site';
import type { BundleSource } from '../../model/bundle';
import { childOrigins, originOf } from '../../model/origins';
import type { Resolution } from '../../model/resolve/resolve';
import { type Edit, EditableYaml } from '../../model/write/edits';
import type { TargetFinding } from '../../rules/engine/collate';
import type { LoadedBundle } from '../loaded-bundle';
import type { BundleFindings } from './novelty';

/** What one check has seen. */
export interface Inspection {
  /** Every bundle that was loaded. */
  readonly bundles: readonly LoadedBundle[];
  /** The findings in all targets of those that were checked. */
  readonly found: readonly BundleFindings[];
  /** Those of them that the user is shown. */
  readonly reported: ReadonlySet<TargetFinding>;
}

/** An edit, with the findings that it mends. Its file has no links in its path. */
export interface Proposal {
  readonly edit: Edit;
  readonly mended: readonly { readonly finding: TargetFinding; readonly source: BundleSource }[];
}

/** The bundles of a check, and the files that they have read. */
class Readers {
  readonly realPath = memoByText(realPath);
  readonly ofFile: ReadonlyMap<string, readonly { bundle: LoadedBundle }[]>;

  /** The places in YAML that a target takes a value from. */
  readonly placesIn = memo(({ written }: Resolution): ReadonlySet<string> => {
    const places = new Set<string>();
    const visit = (value: unknown): void => {
      if (!isContainer(value)) return;
      for (const origin of [originOf(value), ...(childOrigins(value)?.values() ?? [])])
        if (origin?.site.column) places.add(this.placeOf(origin.site));
      Object.values(value).forEach(visit);
    };
    visit(written);
    return places;
  });

  constructor(bundles: readonly LoadedBundle[]) {
    const reads = bundles.flatMap((bundle) => bundle.source.yamlFiles.map((file) => ({ bundle, file })));
    this.ofFile = groupBy(reads, ({ file }) => this.realPath(file));
  }

  placeOf({ file = '', line, column }: Site): string {
    return `${this.realPath(file)}:${line}:${column}`;
  }
}

const siteOf = ({ origins }: TargetFinding): Site => origins.at(-1)?.site ?? {};

/** Whether every target that uses the text has the finding. In any other, the edit would change what works. */
function isWrongEverywhere({ edit, mended }: Proposal, readers: Readers): boolean {
  const place = readers.placeOf(siteOf(mended[0].finding));
  return (readers.ofFile.get(edit.file) ?? []).every(({ bundle }) => {
    const targets = mended.flatMap(({ finding, source }) => (source === bundle.source ? finding.target : []));
    const others = bundle.resolutions().filter((one) => !targets.includes(one.bundle.target.name));
    return !bundle.source.incomplete && !others.some((one) => readers.placesIn(one).has(place));
  });
}

/** Of two edits that touch, the first. A later check proposes the other again. */
function withoutOverlaps(proposals: readonly Proposal[]): Proposal[] {
  return [...groupBy(proposals, ({ edit }) => `${edit.file}:${edit.line}`).values()].flatMap((line) =>
    line.filter(({ edit }, index) =>
      line.slice(0, index).every(({ edit: other }) => edit.endColumn < other.column || other.endColumn < edit.column),
    ),
  );
}

/** The edits for the findings that are reported. None of them overlap. `textOf` gives no text for a file that may not be edited. */
export function proposalsOf(
  { bundles, found, reported }: Inspection,
  textOf: (file: string) => string | undefined,
): Proposal[] {
  const readers = new Readers(bundles);
  const editable = memoByText((file) => {
    const text = readers.ofFile.has(file) ? textOf(file) : undefined;
    return text === undefined ? undefined : new EditableYaml(file, text);
  });
  const offers = found.flatMap(({ source, findings }) =>
    findings.flatMap((finding) => {
      const site = siteOf(finding);
      const mend = site.file && site.column ? finding.mend?.() : undefined;
      const edit = mend && editable(readers.realPath(site.file as string))?.editFor(site, mend);
      return edit ? { edit, finding, source } : [];
    }),
  );
  const proposals = [...groupBy(offers, ({ edit }) => JSON.stringify(edit)).values()]
    .filter((mended) => mended.some(({ finding }) => reported.has(finding)))
    .map((mended) => ({ edit: mended[0].edit, mended }));
  return withoutOverlaps(proposals.filter((proposal) => isWrongEverywhere(proposal, readers)));
}
