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
export const CORRECTIONS: readonly Correction[] = [
  {
    releases: ['9aa85fc'],
    example: 'stale-report',
    path: 'resources.jobs.report.tasks[fresh_check].disable_auto_optimization',
    value: true,
    reason: 'Serverless would retry a failed check, and stale data does not get better by trying again.',
  },
  {
    releases: ['9aa85fc', '9d39343'],
    example: 'stale-report',
    target: 'prod',
    path: 'resources.jobs.report_backup.email_notifications.on_failure[0]',
    value: 'data-oncall@example.com',
    reason: 'A companion that could not start its job told nobody.',
  },
];
