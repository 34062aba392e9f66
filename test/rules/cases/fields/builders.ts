import { pipeline, task } from '../builders';
import { withFiles } from '../code-builders';

export const dbt = (fields) =>
  task({ existing_cluster_id: 'c', dbt_task: { project_directory: '/Workspace/d', commands: ['dbt run'], ...fields } });
export const SCHEMA = { resources: { schemas: { raw: { catalog_name: 'shop', name: 'raw' } } } };
export const VOLUME = { catalog_name: 'c', schema_name: 's', name: 'v' };
export const globbed = (include, files = { 'src/a.sql': '' }, more = []) =>
  withFiles(pipeline({ libraries: [{ glob: { include } }, ...more] }), files);
