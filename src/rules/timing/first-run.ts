// What has to exist when it is deployed, although only a run creates it.
import { dataNamed } from '../../analysis/lineage/links';
import { withNames } from '../../analysis/project/known-names';
import { describeTask } from '../../analysis/timing/tasks';
import { asList, entriesOf } from '../../base/json';
import { quoted } from '../../base/wording';
import { originOf } from '../../model/origins';
import { findReferences } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import { createdAround } from '../triggers/events';
import { lineageAround, otherPlace, unitOf } from './context';

/** The key of the registered model of this bundle that a name stands for. */
function modelNamed(name: string, { bundle }: ResourceContext): string | undefined {
  const referred = findReferences(name).find(({ path }) => path[0] === 'resources' && path[1] === 'registered_models');
  const same = (text: string): string => withNames(bundle, text).toLowerCase();
  const isIt = ({ catalog_name, schema_name, name: own }: model.RegisteredModel): boolean =>
    same(`${catalog_name}.${schema_name}.${own}`) === same(name);
  return referred
    ? String(referred.path[2])
    : entriesOf(bundle.resources.registered_models).find(([, one]) => isIt(one))?.[0];
}

function checkEndpoint(context: ResourceContext): void {
  if (context.kind !== 'model_serving_endpoints') return;
  const { config } = context.resource as model.ModelServingEndpoint;
  asList(config?.served_entities).forEach(({ entity_name: name = '', entity_version: version }, index) => {
    const key = modelNamed(name, context);
    const created = key ?? createdAround(name, context);
    if (created === undefined) return;
    const cause = key
      ? `this bundle creates the model ${quoted(key)} without any version`
      : `its model lies in ${quoted(created)}, which this bundle creates`;
    context.report(
      `the endpoint serves ${version ? `version ${version}` : 'a version'}, but ${cause}, so the first deploy fails`,
      {
        cause: created,
        at: ['config', 'served_entities', index, 'entity_name'],
        code: otherPlace(key ? originOf(context.bundle.resources.registered_models?.[key])?.site : undefined),
      },
    );
  });
}

function checkPowerBi(context: TaskContext): void {
  for (const [index, { catalog, schema, name }] of asList(context.task.power_bi_task?.tables).entries()) {
    const table = `${catalog}.${schema}.${name}`;
    const [data, lineage, unit] = [
      dataNamed(withNames(context.bundle, table)),
      lineageAround(context),
      unitOf(context),
    ];
    const writes = data && lineage ? lineage.writesTo(data) : [];
    const isOfJob =
      writes.length > 0 &&
      writes.every(({ work }) => work.unit === unit || [...work.callers].some((one) => one.unit === unit));
    const maker = isOfJob ? writes.find(({ link }) => link.mode !== 'change') : undefined;
    const around = createdAround(table, context);
    if (!maker && around === undefined) continue;
    const cause = maker
      ? `only ${describeTask({ work: maker.work, key: maker.task })} creates it`
      : `this bundle creates ${quoted(around)}, which it lies in`;
    context.report(
      `${quoted(data?.name ?? table)} has to exist when the job is deployed, but ${cause}, so the first deploy fails`,
      {
        cause: `${context.key} ${context.task.task_key}`,
        at: ['power_bi_task', 'tables', index],
        code: otherPlace(maker?.link.site),
      },
    );
    return;
  }
}

/** Rules about what a deploy needs from a run. */
export const firstRunRules: BuiltInRule[] = [
  {
    id: 'model-version-not-created-yet',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/mlops-stacks', 217),
    summary:
      'An endpoint serves a version of a model that the same bundle creates empty. Only a run registers a version, so the first deploy to a workspace fails.',
    fix: 'Move the endpoint to a bundle that is deployed once the model is trained, or acknowledge this where a version exists.',
    needs: ['model_serving_endpoints'],
    checkResource: checkEndpoint,
  },
  {
    id: 'power-bi-table-not-created-yet',
    severity: 'warning',
    strikes: 'deploy',
    seesProject: true,
    source: SOURCES.report('databricks/cli', 4370),
    summary:
      'A Power BI task names a table that only its own job creates, or that lies in a schema which the same bundle creates. The table must exist when the job is deployed.',
    fix: 'Deploy once without the task and run the job, then acknowledge this.',
    needs: ['power_bi_task'],
    checkTask: checkPowerBi,
  },
];
