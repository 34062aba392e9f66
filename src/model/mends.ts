// What a rule knows of the edit that mends its finding. Whether the edit is made is decided later, with the file at hand.
import { onlyCandidate } from '../base/suggest';

/** A change to the YAML at the place of a finding. */
export interface Mend {
  /** What is changed: the entry's key, the end of its value, or a reference anywhere in its value. */
  readonly part: 'key' | 'end' | 'reference';
  /** Set where the finding is about an item of a list, and the change is to this field of it. */
  readonly field?: string;
  readonly from: string;
  readonly to: string;
}

/** Gives the mend of a finding, if one is certain. It is called only when edits are wanted. */
export type Mender = () => Mend | undefined;

type Candidates = () => Iterable<string>;

/** Mends a key, or a whole value, that is a slip of one of some names. */
export function mendName(part: 'key' | 'end', name: string, candidates: Candidates, field?: string): Mender {
  return () => {
    const to = onlyCandidate(name, candidates());
    return to === undefined ? undefined : { part, field, from: name, to };
  };
}

/** The same for one step of a reference such as `${var.catalog}` or `{{tasks.load.run_id}}`. */
export function mendReference(text: string, name: string, candidates: Candidates): Mender {
  return () => {
    const [meant, steps] = [onlyCandidate(name, candidates()), text.split(/([^\p{L}\p{N}_-]+)/u)];
    if (meant === undefined || steps.filter((step) => step === name).length !== 1) return undefined;
    return { part: 'reference', from: text, to: steps.map((step) => (step === name ? meant : step)).join('') };
  };
}
