import { asList } from '../../base/json';
import { quoted } from '../../base/wording';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type JobContext, SOURCES, type TargetContext } from '../built-in';
import { onEveryCluster, runtimeOf } from './compute-of';
import { RUNTIMES } from './releases';

/** Runtimes up to this one have been removed. */
const LAST_REMOVED = 10;

const scalaOf = (major: number): string => (major < 17 ? '2.12' : '2.13');

/** What is wrong with the key of a runtime, and the key that was probably meant. Variants that we do not know pass. */
function problemOf(version: string): [problem: string, meant: string] | undefined {
  const [, first, second] = /^(\d{1,2})(?:\.(\d{1,2}))?(?!\d)/.exec(version) ?? [];
  if (!first || /snapshot|-rc/.test(version)) return undefined;
  const [major, minor] = [Number(first), Number(second)];
  const variant = /ml\b/i.test(version) ? (version.includes('gpu') ? '-gpu-ml' : '-cpu-ml') : '';
  const last = RUNTIMES.get(major)?.last;
  const meant = `${major}${second ? `.${Math.min(minor, last ?? minor)}` : ''}.x${variant}-scala${scalaOf(major)}`;
  const [, scala] = /^\d+(?:\.\d+)?\.x(?:-[a-z\d_]+)*-scala(2\.1\d)$/.exec(version) ?? [];
  if (!scala || /\.x-ml-/.test(version)) return ['is not the key of a runtime', meant];
  if (last !== undefined && minor > last) return [`names a runtime that does not exist`, meant];
  const hasBoth = major === 16 && !(minor < 4);
  return major > LAST_REMOVED && major < 19 && scala !== scalaOf(major) && !hasBoth
    ? [`names Scala ${scala}, but that runtime has ${scalaOf(major)}`, meant]
    : undefined;
}

function checkVersion(cluster: model.ClusterSpec, { report }: TargetContext): void {
  const { spark_version: version } = cluster;
  if (!isKnownText(version)) return;
  const at = ['spark_version'];
  const [problem, meant] = problemOf(version) ?? [];
  const { major = Infinity, name } = runtimeOf(cluster) ?? {};
  if (problem) report(`${quoted(version)} ${problem}`, { at, hint: `write it as in ${meant}` });
  else if (major <= LAST_REMOVED)
    report(`runtime ${name} has reached its end of life`, { at, hint: 'use one with long-term support' });
}

function checkEnvironments({ job, report }: JobContext): void {
  asList(job.environments).forEach(({ spec }, index) => {
    for (const field of ['environment_version', 'client'] as const) {
      const [version, at] = [spec?.[field], ['environments', index, 'spec', field]];
      if (
        version &&
        isKnownText(version) &&
        /\./.test(version) &&
        !/[a-z]{2}/i.test(version.replace(/x-scala|lts/i, ''))
      )
        report(`an environment's version is a whole number, not ${quoted(version)}`, {
          at,
          hint: "write it as in '4'",
        });
    }
  });
}

/** Rules about the version of a runtime or an environment. */
export const runtimeVersionRules: BuiltInRule[] = [
  {
    id: 'runtime-version',
    severity: 'warning',
    strikes: 'deploy',
    source: `${SOURCES.page('aws/en/release-notes/runtime/eos')}; https://github.com/databricks/databricks-sdk-java/pull/54`,
    summary:
      "A `spark_version` is malformed, has the wrong Scala, or names a runtime that never was or has been removed. Or an environment's version is no whole number.",
    fix: 'Write a key as in 16.4.x-scala2.12.',
    ...onEveryCluster(checkVersion),
    checkJob: checkEnvironments,
  },
];
