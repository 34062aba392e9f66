import type { JobUnit } from '../analysis/project/project-target';
import { addTo } from '../base/json';
import { memo } from '../base/memo';
import type { BundleSource } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { collate, type TargetFinding } from '../rules/engine/collate';

const idOf = (target: string, key: unknown): string => JSON.stringify([target, key]);

/** Keeps the findings of each job as they are made, since those with one cause are then joined. */
export class JobFindings {
  private readonly found = memo((_: BundleSource) => new Map<string, TargetFinding[]>());

  /** Notes a finding, and leaves it as it is. */
  readonly take = (finding: TargetFinding, source: BundleSource): TargetFinding[] => {
    const [section, name, key] = finding.path.slice(finding.path[0] === 'targets' ? 2 : 0);
    if (section === 'resources' && name === 'jobs') addTo(this.found(source), idOf(finding.target, key), finding);
    return [finding];
  };

  /** The findings that are about a job. */
  of({ member: { source, bundle }, key }: JobUnit): Diagnostic[] {
    const { name } = bundle.target;
    return collate(this.found(source).get(idOf(name, key)) ?? [], [name], source);
  }
}
