import type { IConstruct } from 'constructs';

const STATE = Symbol.for('lakeflow-cdk.synthesis');

/** Set on a bundle while it is synthesized. `open` is the one construct that may be changed just now. */
type Guarded = IConstruct & { [STATE]?: { readonly open?: IConstruct } };

/** Runs a part of synthesis, during which nothing in the tree may change but `open`. */
export function guardingTree<T>(bundle: Guarded, open: IConstruct | undefined, work: () => T): T {
  const outer = bundle[STATE];
  bundle[STATE] = { open };
  try {
    return work();
  } finally {
    bundle[STATE] = outer;
  }
}

/** Whether a bundle is being synthesized. */
export function isInSynthesis(bundle: Guarded): boolean {
  return bundle[STATE] !== undefined;
}

/** Throws if synthesis has begun. A change would then reach only the targets that come later, or none. */
export function requireUnread(construct: IConstruct, action: string, mayBeOpen = false): void {
  const state = (construct.node.root as Guarded)[STATE];
  if (!state || (mayBeOpen && state.open === construct)) return;
  throw new Error(
    `${action} comes too late once synthesis has begun; move it out of the function, or change the \`job\` that adjust() gives`,
  );
}
