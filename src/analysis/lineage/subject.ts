import { UsageError } from '../../base/errors';
import { didYouMean } from '../../base/suggest';
import { counted, quoted } from '../../base/wording';
import type { ProjectTarget, Unit } from '../project/project-target';
import { unitNamed } from '../project/unit-names';
import { DataIndex } from './data-index';
import { lineageOf } from './lineage';
import { type Data, dataNamed } from './links';

/** What a question can be about. */
export type DataOrUnit = Data | Unit;

/** Whether a subject is a job or a pipeline. */
export const isUnit = (subject: DataOrUnit): subject is Unit => 'section' in subject;

/** The job, pipeline, table or folder that a name stands for. Throws if nothing in the project has to do with it. */
export function subjectNamed(project: ProjectTarget, name: string): DataOrUnit {
  const unit = unitNamed(project, name, 'jobs') ?? unitNamed(project, name, 'pipelines');
  if (unit) return unit;
  const lineage = lineageOf(project);
  const known = [...lineage.wanted.map(({ data }) => data), ...lineage.allWrites().map(({ link }) => link)];
  const data = dataNamed(name);
  if (data && new DataIndex(known, (one) => one).overlapping(data).length) return data;
  const names = new Set([...known.map((one) => one.name), ...project.units.flatMap(({ id, key }) => [key, id])]);
  const ending = [...names].find((one) => one.endsWith(`.${name.toLowerCase()}`));
  const doubt = lineage.unknown.length
    ? `the writes of ${counted(lineage.unknown.length, 'task')} are unknown, and `
    : '';
  const hint = didYouMean(ending ?? data?.name ?? name, names, `${doubt}\`lakeflow-cdk graph\` shows what there is`);
  throw new UsageError(
    data
      ? `nothing in ${project.name} is known to write, read or wait for ${quoted(name)}; ${hint}`
      : `${project.name} has no job, pipeline, table or folder ${quoted(name)}; ${hint}`,
  );
}
