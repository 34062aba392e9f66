/** A deliberate change to what a released example deploys. */
export interface Correction {
  /** The releases that deployed something else. */
  readonly releases: readonly string[];
  readonly example: string;
  /** Unset for every target. */
  readonly target?: string;
  /** As in the release's `deployed/` files, and as the failing test prints it. */
  readonly path: string;
  /** `undefined` for a field that is no longer written. */
  readonly value: unknown;
  readonly reason: string;
}

/** The only differences that are allowed. An entry that no longer describes one fails too. */
export const CORRECTIONS: readonly Correction[] = [];
