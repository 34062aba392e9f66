import type { Difference } from './differences';

/** What a danger can happen to. A `unit` is a job or a pipeline. */
export type SubjectKind = 'job' | 'unit' | 'scheduled' | 'recreatable' | 'resource' | 'target' | 'bundle';

/** The kinds of change that are dangerous, each with what it happens to. Each is a permanent id. */
export const DANGERS = {
  deleted: 'resource',
  renamed: 'resource',
  moved: 'resource',
  recreated: 'recreatable',
  'last-trigger-removed': 'job',
  paused: 'scheduled',
  stopped: 'unit',
  'array-to-single': 'job',
  'second-trigger': 'job',
  'run-as-removed': 'job',
  'freshness-check-removed': 'job',
  'last-notification-removed': 'unit',
  'deployment-moved': 'target',
  'deployment-shared': 'target',
  'python-resources-removed': 'target',
  'target-removed': 'target',
  'bundle-removed': 'bundle',
  'not-compared': 'bundle',
  'writer-removed': 'unit',
  'lookup-broken': 'unit',
  'deadline-broken': 'unit',
  'watches-new-table': 'job',
} as const satisfies Record<string, SubjectKind>;

export type Danger = keyof typeof DANGERS;

export type ChangeKind =
  | Danger
  | 'added'
  | 'changed'
  | 'asset-changed'
  | 'deadline-changed'
  | 'goes-stale'
  | 'setting-changed'
  | 'target-added'
  | 'trigger-added'
  | 'trigger-changed'
  | 'trigger-removed'
  | 'unpaused'
  | 'single-to-array';

export function isDanger(kind: string): kind is Danger {
  return Object.hasOwn(DANGERS, kind);
}

/** What happens to one resource in one target. */
export interface Effect {
  readonly kind: ChangeKind;
  /** What follows the resource's key in a sentence. */
  readonly text: string;
  /** What effects must share to be told in one line although their values differ. Unset for the `kind`. */
  readonly topic?: string;
  /** What changes in one task, which may be told together with the same in others. */
  readonly inTask?: Difference;
}

/** An effect with its resource. One on the target itself has none. */
export interface PlacedEffect extends Effect {
  readonly section?: string;
  readonly key?: string;
}

/** One line of a diff: the same thing happening to one or more resources in one or more targets. */
export interface Change {
  readonly kind: ChangeKind;
  readonly danger: boolean;
  /** It is a danger that the user has accepted. */
  readonly allowed: boolean;
  readonly targets: readonly string[];
  /** The resources, each as `jobs.orders`. Empty for a setting of the bundle. */
  readonly resources: readonly string[];
  readonly message: string;
}

/** Whether a change is a danger that nobody has accepted. */
export function isOpenDanger({ danger, allowed }: Change): boolean {
  return danger && !allowed;
}

/** Dangers, then those that are allowed, and then the rest. */
export function dangersFirst(changes: readonly Change[]): Change[] {
  const rank = (change: Change): number => Number(change.danger) + Number(isOpenDanger(change));
  return changes.toSorted((a, b) => rank(b) - rank(a));
}

/** The types beside jobs that have a `schedule`, which can be paused. */
export const SCHEDULED = ['alerts', 'quality_monitors'];
