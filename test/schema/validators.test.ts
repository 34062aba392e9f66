import { Dashboard } from 'lakeflow-cdk';
import { job, nb, root, tasks } from '../rules/cases/builders';
import { check, sales } from '../support';

const verdicts = (found) => found.map(({ severity, rule }) => `${severity} ${rule}`);
const said = ([{ message, hint }]) => `${message}; ${hint}`;
const resource = (kind, fields) => root({ resources: { [kind]: { r: fields } } });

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
