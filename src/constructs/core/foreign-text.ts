import type { IConstruct } from 'constructs';
import { groupBy } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Severity } from '../../model/diagnostics';
import type { Finding } from '../../model/findings';
import type { Origin } from '../../model/origins';
import { findReferences } from '../../model/references';
import { isRunByCommand } from './hand-over';
import { snapshot } from './snapshot';

// A template string keeps only the text of a reference, and `${var.catalog}` is the same in every bundle. So each time
// that a reference is turned into text is noted here, with its bundle, and matched with the props that hold the text.

/** The times that one bundle's reference has been turned into text, and that the bundle has not used yet. */
interface UnusedTexts {
  count: number;
  /** The bundle has used some of them, so the rest may just be left over. */
  isPartlyUsed: boolean;
  /** The other bundles that have used the same text since the last of them was made. */
  readonly seenBy: Set<IConstruct>;
}

/** What is known of one reference of one bundle. */
interface History {
  unused?: UnusedTexts;
  /** The whole strings that the bundle has made with it. */
  readonly strings: Set<string>;
}

/** By a reference's text, and then by its bundle, which `Ref.to()` has none of. The latest to make the text is last. */
type TextRecord = Map<string, Map<IConstruct | undefined, History>>;

/** Text in the props of one bundle that may have come from a reference of another. */
export interface ForeignText {
  readonly reference: string;
  readonly owner: IConstruct;
  /** Unset if it has turned out to be the bundle's own. What comes later in the app can still change this. */
  severity(): Severity | undefined;
}

// On the global object, so that the constructs and references of two installed copies of the library meet.
const RECORD = Symbol.for('lakeflow-cdk.reference-texts');
const state = globalThis as { [RECORD]?: TextRecord };

function currentRecord(): TextRecord {
  // A test suite builds unrelated bundles in one process, so a record lasts only as long as the running code.
  if (!state[RECORD] && !isRunByCommand()) Promise.resolve().then(forgetReferenceTexts);
  state[RECORD] ??= new Map();
  return state[RECORD];
}

/** Starts afresh, as for another app. */
export function forgetReferenceTexts(): void {
  state[RECORD] = undefined;
}

/** Runs `work` on a record of its own, so that synthesis leaves no trace in the app's. */
export function withOwnRecord<T>(work: () => T): T {
  const outer = state[RECORD];
  state[RECORD] = new Map();
  try {
    return work();
  } finally {
    state[RECORD] = outer;
  }
}

/** Notes that a reference of `bundle` has been turned into text. */
export function noteReferenceText(text: string, bundle: IConstruct | undefined): void {
  const histories = currentRecord().get(text) ?? new Map<IConstruct | undefined, History>();
  const history = histories.get(bundle) ?? { strings: new Set() };
  histories.delete(bundle);
  currentRecord().set(text, histories.set(bundle, history));
  history.unused ??= { count: 0, isPartlyUsed: false, seenBy: new Set() };
  history.unused.count++;
  history.unused.seenBy.clear();
}

/** Sets a bundle's unused texts against `strings`, which hold one use each, and returns how many there were. */
function useOwn(history: History | undefined, strings: readonly string[]): number {
  if (!history?.unused) return 0;
  const { unused } = history;
  const available = unused.count;
  unused.count = Math.max(0, available - strings.length);
  unused.isPartlyUsed = true;
  if (!unused.count) history.unused = undefined;
  for (const string of strings) history.strings.add(string);
  return available;
}

function match(reference: string, strings: readonly string[], bundle: IConstruct): ForeignText[] {
  const histories = state[RECORD]?.get(reference);
  if (!histories) return [];
  const own = histories.get(bundle);
  const isRepeat = strings.every((string) => own?.strings.has(string));
  const isExplained = useOwn(own, strings) + useOwn(histories.get(undefined), strings) >= strings.length;
  return [...histories].flatMap(([owner, { unused, strings: theirs }], index) => {
    // A bundle of the same name is this one, built again.
    if (!owner || owner.node.id === bundle.node.id) return [];
    const isNext = unused !== undefined && !unused.seenBy.has(bundle);
    const isLatest = index === histories.size - 1;
    unused?.seenBy.add(bundle);
    if (isExplained && !(isNext && isLatest)) return [];
    const severity = (): Severity | undefined => {
      // The other bundle's text was made, was never used there, and this is the next place that holds such text.
      if (isNext && unused.count) return isExplained || isRepeat || unused.isPartlyUsed ? 'warning' : 'error';
      // The other bundle made the very same string, which is either shared or was typed here by hand.
      return !isExplained && !isRepeat && strings.some((string) => theirs.has(string)) ? 'warning' : undefined;
    };
    return { reference, owner, severity };
  });
}

/** A snapshot of a value that is given to `bundle`, and the text in it that may be another bundle's. */
export function snapshotFor<T>(value: T, bundle: IConstruct): { value: T; foreign: ForeignText[] } {
  if (!state[RECORD]?.size) return { value: snapshot(value), foreign: [] };
  const uses: (readonly [reference: string, string: string])[] = [];
  const copy = snapshot(value, (string) => {
    for (const { text } of findReferences(string)) uses.push([text, string]);
  });
  const foreign = [...groupBy(uses, ([reference]) => reference)].flatMap(([reference, found]) =>
    match(
      reference,
      found.map(([, string]) => string),
      bundle,
    ),
  );
  return { value: copy, foreign };
}

/** Runs a function of the user's during synthesis, and returns its result with the foreign text that it made. */
export function callDuringSynthesis<T>(work: () => T, bundle: IConstruct): { value: T; foreign: ForeignText[] } {
  return withOwnRecord(() => {
    const value = work();
    return { value, foreign: state[RECORD]?.size ? snapshotFor(value, bundle).foreign : [] };
  });
}

/** The finding for a reference that belongs to the bundle `owner`. */
export function foreignReference(reference: string, owner: IConstruct, origin: Origin, severity: Severity): Finding {
  const other = `the bundle ${quoted(owner.node.id)}`;
  const from = severity === 'error' ? `belongs to ${other}` : `seems to come from ${other}`;
  const message = `${reference} ${from}, but would be read as this bundle's own`;
  const hint = reference.startsWith('${var.')
    ? "use this bundle's own Variable, also inside template strings"
    : 'use a Variable of this bundle: with a lookup by name for an id, and otherwise with the value';
  return { rule: 'foreign-reference', severity, message, hint, path: [], origins: [origin] };
}
