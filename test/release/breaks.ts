import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Something that a release offered, and that is deliberately different today. */
interface Break {
  readonly releases: readonly string[];
  /** Words of its upgrade step in CHANGELOG.md. */
  readonly step: string;
}

/** A name, type, flag, rule id or JSON key that has changed or gone. */
export interface SurfaceBreak extends Break {
  /** As the failing test prints it. */
  readonly change: string;
}

/** A change to what a released example deploys. */
export interface Correction extends Break {
  readonly example: string;
  /** Unset for every target. */
  readonly target?: string;
  /** As in the release's `deployed/` files, and as the failing test prints it. */
  readonly path: string;
  /** `undefined` for a field that is no longer written. */
  readonly value: unknown;
}

export const SURFACE_BREAKS: readonly SurfaceBreak[] = [];

/** The only differences that are allowed. An entry that no longer describes one fails too. */
export const CORRECTIONS: readonly Correction[] = [
  {
    releases: ['9aa85fc'],
    example: 'stale-report',
    path: 'resources.jobs.report.tasks[fresh_check].disable_auto_optimization',
    value: true,
    step: 'A freshness check on serverless compute is no longer retried',
  },
  {
    releases: ['9aa85fc', '9d39343'],
    example: 'stale-report',
    target: 'prod',
    path: 'resources.jobs.report_backup.email_notifications.on_failure[0]',
    value: 'data-oncall@example.com',
    step: 'A companion job gets the failure recipients of its job',
  },
];

/** Those of some breaks that are from a release, and whose step stands under "To upgrade" in a changelog. */
export function accepted<T extends Break>(
  breaks: readonly T[],
  release: string,
  changelog = readFileSync(join(__dirname, '../../CHANGELOG.md'), 'utf8'),
): T[] {
  const steps = changelog.split(/^#+ /m).filter((section) => section.startsWith('To upgrade'));
  return breaks.filter(
    ({ releases, step }) => releases.includes(release) && step && steps.some((one) => one.includes(step)),
  );
}

/** The changes since a release that are not accepted. */
export function unaccepted(
  changes: readonly string[],
  release: string,
  breaks = SURFACE_BREAKS,
  changelog?: string,
): string[] {
  return changes.filter((change) => !accepted(breaks, release, changelog).some((one) => one.change === change));
}
