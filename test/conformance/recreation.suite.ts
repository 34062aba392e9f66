import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  EVERY_FIELD,
  RECREATING_FIELDS,
  RENAMING_FIELDS,
  SLASH_BLIND_FIELDS,
} from '../../src/analysis/diff/recreating-fields';
import { ANY, childType, resourceType } from '../../src/schema/types';
import { folder, writeFiles } from '../support';
import { dangersBetween } from '../support/diff';
import { CLI, onPath, TOOLS, withShell } from './real-cli';

const CHECKOUT = process.env.DATABRICKS_CLI_SOURCE;

function given(need, name, lack, declare) {
  if (!need) process.stderr.write(`SKIPPED ${name}: ${lack}\n`);
  (need ? describe : describe.skip)(name, declare);
}

/** The fields that the CLI's state knows by another name than a bundle does. */
const IN_BUNDLES = {
  'secret_scopes.scope': 'name',
  'secret_scopes.scope_backend_type': 'backend_type',
  'secret_scopes.backend_azure_keyvault': 'keyvault_metadata',
};

/** The CLI's types with their lists of fields. A later CLI has files for each type, in place of two for all. */
function tablesIn(root) {
  const read = (...path) => parse(readFileSync(join(root, ...path), 'utf8')) ?? {};
  if (!existsSync(join(root, 'configs')))
    return ['resources.yml', 'resources.generated.yml'].flatMap((file) => Object.entries(read(file).resources));
  const files = readdirSync(join(root, 'configs')).filter((file) => file.endsWith('.yml'));
  return files.map((file) => [file.replace(/(?:\.generated)?\.yml$/, ''), read('configs', file)]);
}

given(
  CHECKOUT,
  "the CLI's table of what it recreates",
  'DATABRICKS_CLI_SOURCE names no checkout of databricks/cli',
  () => {
    const root = join(CHECKOUT ?? '', 'bundle/direct/dresources');
    const canBeWritten = (row) => {
      const [type, ...path] = row.split('.');
      return path[0] === EVERY_FIELD || path.reduce(childType, resourceType(type)) !== ANY;
    };
    /** Without the rows that a row for every field covers. */
    const tidy = (rows) =>
      [...new Set(rows)].filter((row) => row.endsWith(EVERY_FIELD) || !rows.includes(row.replace(/\..*/, '.*'))).sort();
    const theirs = (...lists) =>
      tidy(
        tablesIn(root)
          .filter(([type]) => RECREATING_FIELDS.has(type))
          .flatMap(([type, table]) =>
            lists
              .flatMap((list) => table[list] ?? [])
              .map(({ field = EVERY_FIELD }) => `${type}.${IN_BUNDLES[`${type}.${field}`] ?? field}`),
          ),
      );
    /** Our rows for the types that this CLI has. */
    const ours = (rows) => {
      const registry = readFileSync(join(root, 'all.go'), 'utf8');
      return tidy(rows.filter((row) => registry.includes(`"${row.split('.')[0]}":`)));
    };

    test('has the same fields as ours, and one that no bundle can set', () => {
      const all = theirs('recreate_on_changes', 'provided_id_fields');
      const rows = [...RECREATING_FIELDS].flatMap(([type, fields]) => fields.map((field) => `${type}.${field}`));
      expect(ours(rows)).toEqual(all.filter(canBeWritten));
      expect(all.filter((row) => !canBeWritten(row))).toEqual(['secret_scopes.initial_manage_principal']);
    });

    test('lets no change to one of them pass', () => {
      const ignored = theirs('ignore_local_changes').filter((row) => {
        const [type, ...path] = row.split('.');
        return RECREATING_FIELDS.get(type).some((field) => field === EVERY_FIELD || path.join('.').startsWith(field));
      });
      expect(ignored).toEqual([]);
    });

    test('renames the same in place', () => {
      expect(ours(RENAMING_FIELDS)).toEqual(theirs('updatable_id_fields'));
    });

    test('passes over a last slash wherever we do', () => {
      expect(theirs('normalize_slash')).toEqual(expect.arrayContaining([...SLASH_BLIND_FIELDS]));
    });
  },
);

const side = (resources, more = {}) => ({ bundle: { name: 'shop' }, resources, ...more });

/** What a second deploy creates and deletes. */
function redeploy(before, after) {
  const root = folder({ 'databricks.yml': before });
  return withShell(root, async (workspace, shell) => {
    const deploy = async () => {
      const { accepted, stderr } = await shell('databricks bundle deploy --auto-approve');
      expect(accepted ? '' : stderr).toBe('');
      return workspace.events.splice(0);
    };
    await deploy();
    rmSync(join(root, '.databricks'), { recursive: true });
    writeFiles(root, { 'databricks.yml': after });
    return deploy();
  });
}

given(CLI && TOOLS.every(onPath), 'a second deploy', `it needs the Databricks CLI, and ${TOOLS.join(', ')}`, () => {
  const schema = (fields) => ({
    schemas: { s: { catalog_name: 'c', name: 's', storage_root: 's3://a/b', ...fields } },
  });
  const pipeline = (fields) => ({
    pipelines: { p: { name: 'p', ingestion_definition: { connection_name: 'c', ...fields } } },
  });
  const stored = (fields) => ({
    ...schema(fields),
    pipelines: { p: { name: 'p', storage: '/a/${resources.schemas.s.id}' } },
  });
  const named = (fields) => ({
    ...schema(fields),
    pipelines: { p: { name: 'p', storage: '/a/${resources.schemas.s.comment}' } },
  });

  test.each([
    ['a comment', schema(), schema({ comment: 'a' }), 0],
    ['a last slash', schema(), schema({ storage_root: 's3://a/b/' }), 0],
    ['another storage root', schema(), schema({ storage_root: 's3://a/c' }), 1],
    ['a false that is written out', pipeline(), pipeline({ ingest_from_uc_foreign_catalog: false }), 0],
    ['another connection', pipeline(), pipeline({ connection_name: 'd' }), 1],
    ['the id of what is recreated', stored(), stored({ storage_root: 's3://a/c' }), 2],
    ['a field of another resource', named({ comment: 'a' }), named({ comment: 'b' }), 1],
  ])('deletes what diff calls recreated, for %s', async (_, before, after, count) => {
    const deleted = (await redeploy(side(before), side(after))).filter((event) => event.startsWith('delete'));
    expect([deleted.length, (await dangersBetween(side(before), side(after))).length]).toEqual([count, count]);
  });

  const at = (workspace, name = 'shop') => side({ jobs: { j: { name: 'j' } } }, { bundle: { name }, workspace });

  test.each([
    ['the default root, written out', at({}), at({ root_path: '~/.bundle/shop/default/' }), 0],
    ['a root with its prefix', at({ root_path: '/Team/a' }), at({ root_path: '/Workspace/Team//a/' }), 0],
    ['another name in the same root', at({ root_path: '/Team/a' }), at({ root_path: '/Team/a' }, 'store'), 0],
    ['another root with the same state', at({ root_path: '/a' }), at({ root_path: '/b', state_path: '/a/state' }), 0],
    ['another root', at({ root_path: '/Team/a' }), at({ root_path: '/Team/b' }), 1],
    ['another state', at({ root_path: '/a' }), at({ root_path: '/a', state_path: '/b' }), 1],
  ])('starts afresh where diff says that it has moved, for %s', async (_, before, after, count) => {
    expect([(await redeploy(before, after)).length, (await dangersBetween(before, after)).length]).toEqual([
      count,
      count,
    ]);
  });
});
