import type { JobUnit } from '../analysis/project/project-target';
import { addTo } from '../base/json';
import { memo } from '../base/memo';
import type { BundleSource } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { pathInTarget } from '../model/findings';
import { collate, type TargetFinding } from '../rules/engine/collate';

const idOf = (target: string, key: unknown): string => JSON.stringify([target, key]);

/** Keeps the findings of each job as they are made, since those with one cause are then joined. */
export class JobFindings {
  private readonly found = memo((_: BundleSource) => new Map<string, TargetFinding[]>());

  /** Notes some findings, and leaves them as they are. */
  readonly take = (findings: readonly TargetFinding[], source: BundleSource): readonly TargetFinding[] => {
    for (const finding of findings) {
      const [section, name, key] = pathInTarget(finding);
      if (section === 'resources' && name === 'jobs') addTo(this.found(source), idOf(finding.target, key), finding);
    }
    return findings;
  };

  /** The findings that are about a job. */
  of({ member: { source, bundle }, key }: JobUnit): Diagnostic[] {
    const { name } = bundle.target;
    return collate(this.found(source).get(idOf(name, key)) ?? [], [name], source);
  }
}
