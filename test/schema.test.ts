import { Dashboard, RawResource } from 'lakeflow-cdk';
import { withVersions } from '../scripts/schema/versions';
import { extract } from '../src/schema/extract';
import generated from '../src/schema/generated/schema.json';
import { KNOWN_CLI } from '../src/schema/generated/version';
import { HIDDEN_FIELDS } from '../src/schema/hidden-fields';
import { resourceClassName } from '../src/schema/names';
import { objectType } from '../src/schema/types';
import { DAILY, job, nb, root, task, tasks, yaml } from './rules/cases/builders';
import { check, notebook, resolveYaml, sales } from './support';
import { jsonSchema } from './support/json-schema';

const verdicts = (found) => found.map(({ severity, rule }) => `${severity} ${rule}`);
const said = ([{ message, hint }]) => `${message}; ${hint}`;
const resource = (kind, fields) => root({ resources: { [kind]: { r: fields } } });
const gpu = (name) => tasks(nb('a', { compute: { hardware_accelerator: name } }));

describe('a name that we do not know', () => {
  test.each([
    ['a field', 'unknown-field', job({ steep_minutes: 3 })],
    ['a field beside which a required one is absent', 'unknown-field', job({ schedule: { in_words: 'daily' } })],
    ['a task type', 'unknown-field', task({ brew_task: { pot: 'a' } })],
    ['a resource type', 'unknown-field', root({ resources: { kettles: { 'a.b': { permissions: [{}] }, c: null } } })],
    ['a resource type with a key in use', 'unknown-field', job({}, { resources: { kettles: { j: { name: 'k' } } } })],
    ['an enum value', 'invalid-value', job({ performance_target: 'LEISURELY' })],
    ['an enum value with other digits', 'invalid-value', gpu('GPU_2xH100')],
  ])('%s is one warning, with the version and the way out', (_, rule, input) => {
    const found = check(input);
    expect(verdicts(found)).toEqual([`warning ${rule}`]);
    expect(found[0].message).toContain(`Databricks CLI ${KNOWN_CLI}`);
    expect(found[0].hint).toMatch(/--schema.*`schema` prop/);
  });

  test('gets no advice to write another model or task type', () => {
    expect(said(check(gpu('GPU_2xH100')))).not.toMatch(/GPU_[18]x/);
    expect(said(check(task({ ai_summary_task: {} })))).not.toContain('did you mean');
  });

  test('is offered what we know, where that may help', () => {
    expect(said(check(job({ schedule: { ...DAILY, pause_status: 'STOPPED' } })))).toContain('write UNPAUSED or PAUSED');
    expect(said(check(job({ timeout: 60 })))).toContain("did you mean 'timeout_seconds'");
  });

  test.each(['gpu_1xh100', 'GPU_1H100'])('is an error as the slip %s', (name) => {
    expect(check(gpu(name))).toMatchObject([{ severity: 'error', hint: "did you mean 'GPU_1xH100'?" }]);
  });

  test('does not excuse a missing key', () => {
    expect(verdicts(check(tasks({ brew_task: {} }))).sort()).toEqual(['error missing-field', 'warning unknown-field']);
  });

  test('is a warning in an app too, by a cast or an escape hatch', () => {
    const { bundle, job: orders } = sales({ performanceTarget: 'LEISURELY' });
    notebook(orders, 'gpu').addOverride('compute.hardware_accelerator', 'GPU_2xH100');
    new RawResource(bundle, 'k', { type: 'kettles', definition: { name: 'k' } });
    expect(verdicts(bundle.validate()).sort()).toEqual([
      'warning invalid-value',
      'warning invalid-value',
      'warning unknown-field',
    ]);
  });
});

describe('what the CLI checks beyond its schema', () => {
  const schema = (grant) => resource('schemas', { name: 's', catalog_name: 'c', grants: [grant] });
  test.each([
    [
      'error missing-field',
      '`warehouse_id`',
      resource('dashboards', { display_name: 'd', serialized_dashboard: '{}' }),
    ],
    ['error missing-field', '`name` is required, but is empty', resource('sql_warehouses', { name: ' ' })],
    ['error missing-field', '`principal`', schema({ privileges: ['SELECT'] })],
    ['error missing-field', '`privileges` is required, but is empty', schema({ principal: 'p', privileges: [] })],
    ['error missing-field', 'bundle.name', 'bundle: {}'],
    ['warning missing-field', 'bundle.name', 'workspace: {root_path: /Workspace/Teams/b}'],
    ['warning missing-field', '`enabled`', job({ queue: {} })],
    ['warning missing-field', '`default`', job({ parameters: [{ name: 'p' }] })],
    ['warning invalid-value', 'remove the line', root({ variables: { v: { type: 'string', default: 'a' } } })],
    ['warning invalid-value', 'whl or jar', root({ artifacts: { a: { type: 'wheel', build: 'make' } } })],
    ['warning invalid-value', 'bash, sh or cmd', root({ artifacts: { a: { executable: 'fish', build: 'make' } } })],
    ['warning invalid-value', "'EDITABLE'", job({ edit_mode: 'editable' })],
    ['error invalid-value', "cannot be 'steam'", root({ bundle: { engine: 'steam' } })],
    ['warning empty-value', '`description`', 'bundle: {name: b}\nvariables: {v: {default: a, description: }}'],
    ['error empty-value', 'an item of `tasks`', tasks(null, nb('a'))],
  ])('%s: %s', (verdict, text, input) => {
    const found = check(input);
    expect(verdicts(found)).toEqual([verdict]);
    expect(said(found)).toContain(text);
  });

  test('a dashboard of an app needs its name and its warehouse', () => {
    const { bundle } = sales();
    new Dashboard(bundle, 'd', { serializedDashboard: '{}', warehouseId: 'w' });
    expect(bundle.validate()).toMatchObject([
      { severity: 'error', message: '`displayName` is required, but is not set' },
    ]);
  });
});

describe('durations and timestamps', () => {
  const branch = (fields, more = {}) => ({
    ...resource('postgres_branches', { branch_id: 'b', parent: 'p', ...fields }),
    ...more,
  });
  test.each([
    [{ ttl: '2h' }, "'7200s'"],
    [{ ttl: 90 }, "'90s'"],
    [{ ttl: '' }, 'in seconds'],
    [{ expire_time: '2031-05-01' }, 'time and zone'],
    [{ expire_time: '2031-02-30T00:00:00Z' }, 'time and zone'],
  ])('%j is an error', (fields, hint) => {
    expect(check(branch(fields))).toMatchObject([
      { rule: 'invalid-value', severity: 'error', hint: expect.stringContaining(hint) },
    ]);
  });

  test.each([{ ttl: '0.5s' }, { expire_time: '2031-05-01T06:00:00+02:00' }])('%j is right', (fields) => {
    expect(check(branch(fields))).toEqual([]);
  });

  test('a variable has to be the whole value, and its own value is judged', () => {
    const using = (ttl, value) => verdicts(check(branch({ ttl }, { variables: { v: { default: value } } })));
    expect([using('${var.v}', '9s'), using('${var.v}', '9d'), using('${var.v}s', '9')]).toEqual([
      [],
      ['error invalid-value'],
      ['error invalid-value'],
    ]);
  });
});

describe('fields that the CLI reads and its schema hides', () => {
  test('are kept and typed, with no finding', () => {
    const input = job({ id: 12, url: 'u' }, { bundle: { terraform: { exec_path: 't' } }, definitions: { a: 'b' } });
    expect(check(input)).toEqual([]);
    expect(resolveYaml(input).resources.jobs.j).toMatchObject({ id: '12', url: 'u' });
    expect(verdicts(check(job({ id: ['12'] })))).toEqual(['error wrong-type']);
  });

  test('a section of anchors is no part of the model', () => {
    expect(resolveYaml(yaml('tags: *t', 'definitions: {t: &t {a: b}}'))).not.toHaveProperty('definitions');
  });

  test.each(Object.keys(HIDDEN_FIELDS))('those of %s belong to a type of the schema', (name) => {
    expect(objectType(name).hidden.size).toBeGreaterThan(0);
  });
});

describe('the extractor', () => {
  test('gives each type our name for its place, whatever Go calls it', () => {
    expect(withVersions(extract(jsonSchema(), generated), generated, '9.0.0')).toEqual(generated);
  });

  test('a field that a newer schema adds has that version', () => {
    const schema = jsonSchema();
    schema.$defs['go.TheirJob'].oneOf[0].properties.mood = { type: 'string' };
    const { since } = withVersions(extract(schema, generated), generated, '9.0.0').Job;
    expect([since.mood, since.environment_variables, since.name]).toEqual(['9.0.0', '1.22.1', undefined]);
  });

  test('gives a new type a name of its own, and reads an inline one', () => {
    const schema = jsonSchema();
    const { properties } = schema.$defs['go.TheirJob'].oneOf[0];
    schema.$defs['tea.Task'] = { type: 'object', properties: { cups: { type: ['integer', 'null'] } } };
    properties.chore = { $ref: '#/$defs/tea.Task' };
    properties.tea_leaves = { type: 'array', items: { type: 'string', enum: ['GREEN'] } };
    properties.anything = { type: 'object' };
    expect(extract(schema, generated)).toMatchObject({
      Job: { fields: { chore: 'TeaTask', tea_leaves: '[]TeaLeaves', anything: 'any', tasks: '[]Task' } },
      TeaTask: { fields: { cups: 'int' } },
      TeaLeaves: { enum: ['GREEN'] },
    });
  });
});

test('a class is named in the singular', () => {
  expect(['cluster_policies', 'postgres_branches', 'features'].map(resourceClassName)).toEqual([
    'ClusterPolicy',
    'PostgresBranch',
    'Feature',
  ]);
});
