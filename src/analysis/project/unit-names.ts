import { UsageError } from '../../base/errors';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { ProjectTarget, Section, Unit } from './project-target';

/** The job or pipeline that `bundle/key` names, or a key that only one bundle has. `pipelines.` may stand before the key. */
export function unitNamed(project: ProjectTarget, name: string, section: Section): Unit | undefined {
  const keys = ({ key }: Unit): string[] => [key, `${section}.${key}`];
  const [unit, ...others] = project.units.filter(
    (one) => one.section === section && keys(one).some((key) => key === name || `${one.member.name}/${key}` === name),
  );
  if (!others.length) return unit;
  const ids = [unit, ...others].map(({ id }) => id);
  throw new UsageError(`several bundles have ${quoted(name)}; write ${listed(ids, 'or')}`);
}

/** The job that a name stands for. Throws if there is none. */
export function jobNamed(project: ProjectTarget, name: string): Unit {
  const job = unitNamed(project, name, 'jobs');
  if (job) return job;
  const { jobs } = project;
  const ids = jobs.map(({ id }) => id);
  const hint = didYouMean(
    name,
    name.includes('/') ? ids : jobs.map(({ key }) => key),
    `it has ${listed(ids) || 'none'}`,
  );
  throw new UsageError(`${project.name} has no job ${quoted(name)}; ${hint}`);
}
