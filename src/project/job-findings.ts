import type { JobUnit } from '../analysis/project/project-target';
import { memo } from '../base/memo';
import type { BundleSource } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import type { Wording } from '../model/findings';
import { Secrets } from '../model/secrets';
import { CATALOGUE } from '../rules/catalogue';
import { collate, type TargetFinding } from '../rules/collate';

const idOf = (target: string, key: unknown): string => JSON.stringify([target, key]);

/** The key of the job that a path leads into, in a target or in its overlay. */
function jobAt({ path }: TargetFinding): unknown {
  const [section, kind, key] = path[0] === 'targets' ? path.slice(2) : path;
  return section === 'resources' && kind === 'jobs' ? key : undefined;
}

/** Takes the secrets out of findings as they are made, and keeps those of each job. */
export class JobFindings {
  private readonly found = memo((_: BundleSource) => new Map<string, TargetFinding[]>());

  constructor(private readonly secrets: Secrets) {}

  /** A finding as it may be shown. */
  take(finding: TargetFinding, source: BundleSource): TargetFinding {
    const safe = Secrets.covers(finding.path) ? this.inGeneral(finding) : this.scrubbed(finding);
    const [jobs, id] = [this.found(source), idOf(finding.target, jobAt(finding))];
    if (!jobs.get(id)?.push(safe)) jobs.set(id, [safe]);
    return safe;
  }

  /** The findings that are about a job. */
  of({ member: { source, bundle }, key }: JobUnit): Diagnostic[] {
    const { name } = bundle.target;
    return collate(this.found(source).get(idOf(name, key)) ?? [], [name], source);
  }

  /** What the rule says of all its findings, since this one may quote any part of a hidden value. */
  private inGeneral(finding: TargetFinding): TargetFinding {
    const message = CATALOGUE.get(finding.rule)?.summary ?? 'The message may quote a hidden value.';
    return { ...finding, message, hint: 'the value is hidden here; `lakeflow-cdk validate` has the details' };
  }

  private scrubbed({ message, hint, ...finding }: TargetFinding): TargetFinding {
    const hide =
      (wording: Wording): Wording =>
      (spell) =>
        this.secrets.hideInMessage(typeof wording === 'string' ? wording : wording(spell));
    return { ...finding, message: hide(message), hint: hint && hide(hint) };
  }
}
