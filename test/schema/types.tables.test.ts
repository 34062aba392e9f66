import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { pascalCase, resourceClassName } from '../../src/schema/names';
import { settingsType, TRIGGER_KINDS } from '../../src/schema/trigger-kinds';
import { isTaskKind, objectType, resourceType } from '../../src/schema/types';
import { REPOSITORY } from '../support';

// Each test here fails when the schema gains a type that a hand-kept table has not been asked about. Either give the
// table a row, or add the type to the rest that the table leaves out on purpose.

const fieldsOf = (name) => [...objectType(name).fields.keys()];
const words = (text) => text.split(/\s+/).filter(Boolean);

const TASK_TYPES = fieldsOf('Task').filter(isTaskKind);
const RESOURCE_TYPES = fieldsOf('Resources');
const TRIGGER_FIELDS = [...new Set([...fieldsOf('TriggerConfiguration'), ...fieldsOf('TriggerSettings')])];

/** Each top-level constant of the source that is written by hand, with the words in it. */
const CONSTANTS = ['src', 'scripts/schema'].flatMap((top) =>
  readdirSync(join(REPOSITORY, top), { recursive: true })
    .filter((path) => path.endsWith('.ts') && !path.includes('generated'))
    .flatMap((path) => {
      const text = readFileSync(join(REPOSITORY, top, path), 'utf8');
      const { statements } = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
      return statements
        .filter(ts.isVariableStatement)
        .flatMap(({ declarationList }) => declarationList.declarations)
        .map(({ name, initializer }) => ({ name: name.getText(), path, rows: rowsIn(initializer) }));
    }),
);

/** The keys in a table, and the first word of each string that is no value of a key. */
function rowsIn(node, found = []) {
  if (!node) return found;
  if (ts.isPropertyAssignment(node)) found.push(node.name.text);
  else if (ts.isStringLiteral(node)) found.push(node.text.split('.')[0]);
  else ts.forEachChild(node, (child) => void rowsIn(child, found));
  return found;
}

function missingFrom(table, names) {
  const found = CONSTANTS.filter(({ name }) => name === table);
  expect(found.map(({ name }) => name)).toEqual([table]);
  return names.filter((name) => !found[0].rows.includes(name));
}

describe('tables that cover all types but a few', () => {
  test('TRIGGER_KINDS', () => {
    expect(TRIGGER_FIELDS.filter((field) => !TRIGGER_KINDS.has(field))).toEqual(['pause_status', 'sql_condition']);
    expect([...TRIGGER_KINDS.values()].filter(({ className }) => !(className in library))).toEqual([]);
  });

  test('a trigger kind that the schema lacks has `settings` in its row', () => {
    expect([...TRIGGER_KINDS.keys()].filter((kind) => settingsType(kind)?.kind !== 'object')).toEqual([]);
  });

  test('each resource type has a class, and each task type that is not deprecated', () => {
    expect(RESOURCE_TYPES.filter((kind) => !(resourceClassName(kind) in library))).toEqual([]);
    expect(TASK_TYPES.filter((kind) => !(pascalCase(kind) in library))).toEqual([
      'dbt_cloud_task',
      'spark_submit_task',
    ]);
  });

  test.each([
    [
      'TASK_SUMMARIES',
      TASK_TYPES,
      'condition_task dbt_cloud_task for_each_task pipeline_task python_wheel_task run_job_task spark_submit_task',
    ],
    [
      'TAKES_COMPUTE',
      TASK_TYPES,
      `ai_runtime_task alert_task clean_rooms_notebook_task condition_task dashboard_task dbt_cloud_task
       dbt_platform_task for_each_task gen_ai_compute_task pipeline_task power_bi_task run_job_task sql_task`,
    ],
    [
      'OUTPUTS',
      RESOURCE_TYPES,
      'alerts apps database_catalogs database_instances genie_spaces registered_models secrets synced_database_tables',
    ],
  ])('%s', (table, names, rest) => {
    expect(missingFrom(table, names)).toEqual(words(rest));
  });
});

describe('tables that follow from a field', () => {
  const having = (names, typeOf, field) => names.filter((name) => typeOf(name).fields.has(field));
  const taskType = (kind) => objectType('Task').fields.get(kind).type;

  test('WITH_WAREHOUSE', () => {
    expect(missingFrom('WITH_WAREHOUSE', having(TASK_TYPES, taskType, 'warehouse_id'))).toEqual(['power_bi_task']);
  });

  test('OTHER_SCHEDULES', () => {
    expect(missingFrom('OTHER_SCHEDULES', having(RESOURCE_TYPES, resourceType, 'schedule'))).toEqual(['jobs']);
  });
});

/** The types that every table of a few rows has been read for. */
const CONSIDERED = words(`
  ai_runtime_task alert_task clean_rooms_notebook_task condition_task dashboard_task dbt_cloud_task dbt_platform_task
  dbt_task for_each_task gen_ai_compute_task notebook_task pipeline_task power_bi_task python_operator_task
  python_wheel_task run_job_task spark_jar_task spark_python_task spark_submit_task sql_task

  continuous file_arrival model pause_status periodic schedule sql_condition table_update

  alerts apps catalogs cluster_policies clusters dashboards database_catalogs database_instances experiments
  external_locations features genie_spaces instance_pools job_runs jobs mcp_services model_provider_services
  model_services model_serving_endpoints models pipelines postgres_branches postgres_catalogs postgres_databases
  postgres_endpoints postgres_projects postgres_roles postgres_synced_tables quality_monitors registered_models schemas
  secret_scopes secrets sql_warehouses synced_database_tables vector_search_endpoints vector_search_indexes volumes
`);

test.each([
  ['task type', TASK_TYPES],
  ['trigger kind', TRIGGER_FIELDS],
  ['resource type', RESOURCE_TYPES],
])('each table of a few rows has been read for each %s', (_, names) => {
  const tables = CONSTANTS.filter(({ rows }) => names.filter((name) => rows.includes(name)).length > 1);
  const questions = names
    .filter((name) => !CONSIDERED.includes(name))
    .flatMap((name) => tables.map((table) => `does ${table.name} in ${table.path} need a row for ${name}?`));
  expect(tables.length).toBeGreaterThan(1);
  expect(questions).toEqual([]);
});
