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

/** The times that one bundle's reference has been turned into text since that bundle last took the text in. */
interface Batch {
  count: number;
  /** Its own bundle has taken it in, so that is what it was made for. */
  isClaimed: boolean;
  /** The other bundles that have used the same text since it last grew. */
  readonly passedBy: Set<IConstruct>;
}

/** What is known of one reference of one bundle. */
interface Account {
  open?: Batch;
  /** The whole strings in which the bundle has used it. */
  readonly strings: Set<string>;
}

/** By a reference's text, and then by its bundle, which `Ref.to()` has none of. */
type Ledger = Map<string, Map<IConstruct | undefined, Account>>;

/** Text in the props of one bundle that may have come from a reference of another. */
export interface ForeignText {
  readonly reference: string;
  readonly owner: IConstruct;
  /** Unset if it has turned out to be the bundle's own. What comes later in the app can still change this. */
  severity(): Severity | undefined;
}

let ledger: Ledger | undefined;

function openLedger(): Ledger {
  // A test suite builds unrelated bundles in one process, so a ledger lasts only as long as the running code.
  if (!ledger && !isRunByCommand()) Promise.resolve().then(forgetReferenceTexts);
  ledger ??= new Map();
  return ledger;
}

/** Starts afresh, as for another app. */
export function forgetReferenceTexts(): void {
  ledger = undefined;
}

/** Runs `work` on a ledger of its own, so that synthesis leaves no trace in the app's. */
export function withOwnLedger<T>(work: () => T): T {
  const outer = ledger;
  ledger = new Map();
  try {
    return work();
  } finally {
    ledger = outer;
  }
}

/** Notes that a reference of `bundle` has been turned into text. */
export function noteReferenceText(text: string, bundle: IConstruct | undefined): void {
  const accounts = openLedger().get(text) ?? new Map<IConstruct | undefined, Account>();
  const account = accounts.get(bundle) ?? { strings: new Set() };
  openLedger().set(text, accounts.set(bundle, account));
  account.open ??= { count: 0, isClaimed: false, passedBy: new Set() };
  account.open.count++;
  account.open.passedBy.clear();
}

/** Takes the open batch of an account in, and returns how many uses it explains. */
function claim(account: Account | undefined, strings: readonly string[]): number {
  const batch = account?.open;
  if (!batch) return 0;
  batch.isClaimed = true;
  account.open = undefined;
  for (const string of strings) account.strings.add(string);
  return batch.count;
}

function match(reference: string, strings: readonly string[], bundle: IConstruct): ForeignText[] {
  const accounts = ledger?.get(reference);
  if (!accounts) return [];
  const isExplained = claim(accounts.get(bundle), strings) + claim(accounts.get(undefined), strings) >= strings.length;
  return [...accounts].flatMap(([owner, { open: batch, strings: theirs }]) => {
    // A bundle of the same name is this one, built again.
    if (!owner || owner.node.id === bundle.node.id) return [];
    const isFirstUse = batch !== undefined && !batch.passedBy.has(bundle);
    batch?.passedBy.add(bundle);
    if (isExplained) return [];
    const severity = (): Severity | undefined => {
      if (isFirstUse && !batch.isClaimed) return 'error';
      // The other bundle uses the very same string, which is either shared or was typed here by hand.
      return !accounts.has(bundle) && strings.some((string) => theirs.has(string)) ? 'warning' : undefined;
    };
    return { reference, owner, severity };
  });
}

/** A snapshot of a value that `bundle` takes in, and the text in it that may be another bundle's. */
export function takeIn<T>(value: T, bundle: IConstruct): { value: T; foreign: ForeignText[] } {
  if (!ledger?.size) return { value: snapshot(value), foreign: [] };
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
  return withOwnLedger(() => {
    const value = work();
    return { value, foreign: ledger?.size ? takeIn(value, bundle).foreign : [] };
  });
}

/** The finding for a reference that belongs to the bundle `owner`. */
export function foreignReference(reference: string, owner: IConstruct, origin: Origin, severity: Severity): Finding {
  const other = `the bundle ${quoted(owner.node.id)}`;
  const from = severity === 'error' ? `belongs to ${other}` : `is in a string that was made for ${other}`;
  const message = `${reference} ${from}, but would be read as this bundle's own`;
  const hint = reference.startsWith('${var.')
    ? "use this bundle's own Variable, also inside template strings"
    : 'use a Variable of this bundle: with a lookup by name for an id, and otherwise with the value';
  return { rule: 'foreign-reference', severity, message, hint, path: [], origins: [origin] };
}
