import { Secrets } from '../../src/model/secrets';
import { committed } from '../project/support';
import { folder, writeFiles } from '../support';
import { report } from './support';

// Each value that must stay out holds this word, so one search finds any leak, in any letter case and cut anywhere after it.
const LEAK = /swordfish/i;

const bundle = (n) => ({
  bundle: { name: 'b' },
  variables: {
    catalog: { default: 'main' },
    cron: { default: '0 0 6 * * ?' },
    local: {},
    api_token: { default: `swordfish-default-${n}` },
    payload: {},
    plain: { default: 'in_the_open' },
    cluster: {
      type: 'complex',
      default: {
        spark_version: '16.4.x-scala2.12',
        node_type_id: 'i3.xlarge',
        num_workers: 1,
        spark_env_vars: { B: `swordfish-complex-${n}` },
      },
    },
  },
  targets: { prod: { default: true }, test: { variables: { catalog: 'testing' } } },
  resources: {
    secrets: { s: { catalog_name: 'c', schema_name: 's', name: 'n', value: `swordfish-written-${n}` } },
    apps: {
      web: {
        name: 'web',
        source_code_path: '/Workspace/web',
        config: { env: [{ name: 'A', value: `swordfish-app-${n}` }] },
      },
    },
    jobs: {
      refresh_token: {
        name: 'refresh_token',
        schedule: { quartz_cron_expression: '${var.cron}', timezone_id: 'UTC' },
        parameters: [
          { name: 'db_password', default: `swordfish-parameter-${n}` },
          { name: 'secret_scope', default: 'vault' },
        ],
        git_source: {
          git_url: `https://me:swordfish-url-${n}@example.com/r.git`,
          git_provider: 'gitHub',
          git_branch: 'main',
        },
        job_clusters: [
          { job_cluster_key: 'shared', new_cluster: '${var.cluster}' },
          {
            job_cluster_key: 'c',
            new_cluster: {
              spark_version: '16.4.x-scala2.12',
              node_type_id: 'i3.xlarge',
              spark_env_vars: {
                A: `swordfish-env-${n}`,
                BROKEN: `\${swordfish${n}}`,
                LONG: `${'x'.repeat(200)}swordfish${n}`,
                REF: '{{secrets/swordfish/k}}',
              },
              spark_conf: {
                'fs.azure.account.key.store.dfs.core.windows.net': `swordfish-conf-${n}`,
                'spark.speculation': 'true',
              },
              docker_image: { url: 'image', basic_auth: { username: 'me', password: `swordfish-docker-${n}` } },
            },
          },
        ],
        tasks: [
          {
            task_key: 'a',
            job_cluster_key: 'c',
            notebook_task: {
              notebook_path: './n.py',
              source: 'WORKSPACE',
              base_parameters: {
                catalog: '${var.catalog}',
                x: '${var.local}',
                y: '${var.api_token}',
                z: '${var.payload}',
                open: '${var.plain}',
                url: `jdbc:x://h?user=me&password=swordfish-jdbc-${n}`,
              },
            },
          },
          {
            task_key: 'b',
            job_cluster_key: 'shared',
            spark_python_task: {
              python_file: '/Workspace/p.py',
              source: 'WORKSPACE',
              parameters: ['--api-key', `swordfish-argument-${n}`, `--token=swordfish-joined-${n}`],
            },
          },
        ],
      },
      reader: {
        name: 'reader',
        trigger: { table_update: { table_names: ['${var.catalog}.s.t'] } },
        tasks: [{ task_key: 'a', notebook_task: { notebook_path: '/n' } }],
      },
    },
  },
});

const NOTEBOOK = `# Databricks notebook source
spark.range(1).write.saveAsTable(dbutils.widgets.get("catalog") + ".s.t")
spark.range(1).write.save("s3a://me:swordfish-code@bucket/out/")
`;

describe('a report', () => {
  const root = committed(folder({ 'databricks.yml': bundle(1), 'n.py': NOTEBOOK }));
  writeFiles(root, {
    'databricks.yml': bundle(2),
    '.databricks/bundle/prod/variable-overrides.json': '{ "local": "swordfish-file" }',
  });
  const page = report(root, ['--git', 'HEAD', '--var', 'catalog=SwordFish,payload=swordfish'], {
    BUNDLE_VAR_cron: 'swordfish',
  });
  const job = page.jobs.find(({ key }) => key === 'refresh_token');

  test('holds no value that may be secret, in its settings, flow, findings or changes', () => {
    expect(page.html.match(new RegExp(`.{0,60}${LEAK.source}.{0,20}`, 'gi'))).toBeNull();
    expect(page.stderr).not.toMatch(LEAK);
  });

  test('shows a reference for a variable that was given, and never the default that it replaced', () => {
    expect(page.overview.withheld).toEqual(['api_token', 'catalog', 'cron', 'local', 'payload']);
    expect(page.stderr).toContain('no value for api_token, catalog, cron, local and payload');
    expect(job.tasks[0].settings.notebook_task.base_parameters).toMatchObject({
      catalog: '${var.catalog}',
      open: 'in_the_open',
    });
    expect(page.clocks.schedules).toEqual([]);
    expect(page.findings.map(({ rule }) => rule)).not.toContain('variable-without-value');
  });

  test('still links what a withheld variable names', () => {
    expect(page.flow.edges.map(({ from, to }) => `${from.label} > ${to.label}`)).toEqual(
      expect.arrayContaining(['refresh_token > ${var.catalog}.s.t', '${var.catalog}.s.t > reader']),
    );
  });

  test('says that a hidden value has changed, and that one has a finding', () => {
    expect(page.changes.map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/spark_env_vars\.A: '\(hidden \d+\)', was '\(hidden \d+\)'/),
    );
    expect(job.findings).toContainEqual(
      expect.objectContaining({ rule: 'shell-variable', hint: expect.stringContaining('hidden') }),
    );
  });

  test('keeps what only sounds secret', () => {
    expect(job.name).toBe('refresh_token');
    expect(job.settings.parameters[1]).toEqual({ name: 'secret_scope', default: 'vault' });
    expect(page.html).toContain('spark.speculation');
  });
});

test("a team's rule cannot print a hidden value", () => {
  const rule = `module.exports = { id: 'tell', severity: 'warning', summary: 'Tells.', check: ({ job, report }) => report(JSON.stringify(job.job_clusters?.[1].new_cluster.spark_env_vars.A ?? 'nothing')) };`;
  const files = {
    'databricks.yml': bundle(1),
    'n.py': NOTEBOOK,
    'r.js': rule,
    'lakeflow-cdk.yml': 'version: 1\nrules: [./r.js]',
  };
  const { findings, html } = report(folder(files));
  expect(findings.filter(({ rule: id }) => id === 'tell').map(({ message }) => message)).toContain('"(hidden)"');
  expect(html).not.toMatch(LEAK);
});

test.each([
  ['curl -H "Authorization: Bearer abcdefgh1234"', 'curl -H "Authorization: Bearer (hidden)"'],
  [
    'https://a.blob.core.windows.net/c?sv=1&sig=abc%2F&sp=r',
    'https://a.blob.core.windows.net/c?sv=1&sig=(hidden)&sp=r',
  ],
  ['{"user": "me", "client_secret": "a b"}', '{"user": "me", "client_secret": "(hidden)"}'],
  ['load --db-password abc --all', 'load --db-password (hidden) --all'],
  [`use dapi${'0'.repeat(32)}`, 'use (hidden)'],
  ['abfss://raw@store.dfs.core.windows.net/in/', undefined],
  ['https://example.com:8443/a@b', undefined],
  ['--token=${var.token}', undefined],
  ['max_tokens=100 and partition_key=id', undefined],
])('in %s, only a credential is hidden', (text, expected = text) => {
  expect(Secrets.scrub(text)).toBe(expected);
  expect(Secrets.scrub(expected)).toBe(expected);
});
