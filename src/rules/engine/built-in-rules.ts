import type { BundleSource } from '../../model/bundle';
import { type Finding, foundAt, type Wording } from '../../model/findings';
import { usesPython } from '../../model/jobs';
import type { Resolution } from '../../model/resolve/resolve';
import type { BuiltInRule, FindingOptions, TargetContext } from '../built-in';
import { blamingEmptyVariable } from './consequences';
import { addTraits } from './traits';
import { RuleWalk } from './walk';

/** Runs our own rules on one target. They share the model, and all go through it in one walk. */
export function runRules(
  rules: readonly BuiltInRule[],
  source: BundleSource,
  resolution: Resolution,
  given: Pick<TargetContext, 'now' | 'eachPlace' | 'project' | 'workspace'>,
): Finding<string>[] {
  const { bundle } = resolution;
  const findings: Finding<string>[] = [];
  const walk = new RuleWalk(resolution, source.notes);

  function reportIn(stage: object, message: Wording, { at = [], rule = walk.rule, ...options }: FindingOptions): void {
    const finding = { rule, message, ...options, ...foundAt(stage, at), target: bundle.target.name };
    findings.push(blamingEmptyVariable(finding, resolution));
  }
  const report = (message: Wording, options: FindingOptions = {}): void =>
    reportIn(bundle, message, { ...options, at: [...walk.place, ...(options.at ?? [])] });

  const partial = source.incomplete === true || usesPython(bundle);
  const shared = { target: bundle.target, bundle, report, reportIn, source, resolution, partial, ...given };
  walk.run<TargetContext>(rules, shared, addTraits);
  return findings;
}
