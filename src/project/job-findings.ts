import type { JobUnit } from '../analysis/project/project-target';
import type { Path } from '../base/json';
import { memo } from '../base/memo';
import type { BundleSource } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import type { Wording } from '../model/findings';
import { isEnvironmentPlace, isSecretName, isSecretPlace } from '../model/secret-forms';
import type { Secrets } from '../model/secrets';
import { CATALOGUE } from '../rules/catalogue';
import { collate, type TargetFinding } from '../rules/collate';

const idOf = (target: string, key: unknown): string => JSON.stringify([target, key]);

/** Where a finding is in its target, even if it was found in the target's overlay. */
const placeOf = ({ path }: TargetFinding): Path => (path[0] === 'targets' ? path.slice(2) : path);

/** What the rule says of all its findings, for one that may quote any part of a hidden value. */
function inGeneral(finding: TargetFinding): TargetFinding {
  const message = CATALOGUE.get(finding.rule)?.summary ?? 'The message may quote a hidden value.';
  return { ...finding, message, hint: 'the value is hidden here; `lakeflow-cdk validate` has the details' };
}

/** Takes the secrets out of findings as they are made, and keeps those of each job. */
export class JobFindings {
  private readonly found = memo((_: BundleSource) => new Map<string, TargetFinding[]>());
  /** Our rules quote an environment variable only at its own place. A team's rule may quote anything anywhere. */
  private readonly censors: Readonly<Record<'ours' | 'theirs', (message: string) => string>>;

  /** `secrets` must have seen every model by now. */
  constructor(
    secrets: Secrets,
    private readonly withheldIn: (source: BundleSource, target: string) => readonly string[],
  ) {
    this.censors = { ours: secrets.censor('sure'), theirs: secrets.censor('all') };
  }

  /** A finding as it may be shown. There is none for a variable that only lacks its value because that is withheld. */
  take(finding: TargetFinding, source: BundleSource): TargetFinding[] {
    const [section, name, key] = placeOf(finding);
    const isWithheld = section === 'variables' && this.withheldIn(source, finding.target).includes(`${name}`);
    if (isWithheld && finding.rule === 'variable-without-value') return [];
    const safe = this.censored(finding);
    const [jobs, id] = [this.found(source), idOf(finding.target, key)];
    if (section === 'resources' && name === 'jobs' && !jobs.get(id)?.push(safe)) jobs.set(id, [safe]);
    return [safe];
  }

  /** The findings that are about a job. */
  of({ member: { source, bundle }, key }: JobUnit): Diagnostic[] {
    const { name } = bundle.target;
    return collate(this.found(source).get(idOf(name, key)) ?? [], [name], source);
  }

  private censored(finding: TargetFinding): TargetFinding {
    const place = placeOf(finding);
    const isInVariable = place[0] === 'variables' && place.length > 2 && place.some(isSecretName);
    if (isInVariable || isSecretPlace(place) || isEnvironmentPlace(place)) return inGeneral(finding);
    const censor = this.censors[CATALOGUE.has(finding.rule) ? 'ours' : 'theirs'];
    const hide =
      (wording: Wording): Wording =>
      (spell) =>
        censor(typeof wording === 'string' ? wording : wording(spell));
    return { ...finding, message: hide(finding.message), hint: finding.hint && hide(finding.hint) };
  }
}
