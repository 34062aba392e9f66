import { existsSync } from 'node:fs';
import { foldersIn, setUp } from '../../scripts/release/examples';
import { folder, REPOSITORY, run } from '../support';
import { jsonSchema } from '../support/json-schema';
import { pathIn, RELEASES } from './releases';

// Every field of version 1, and every form of comment. Users have stored such files, so these texts are never edited.
const VERSION_1 = {
  'lakeflow-cdk.yml': `version: 1
sources: [platform/bundle.ts, teams/*]
schema: bundle-schema.json
rules: [reliability, ./house-rules.js]
severity: { no-failure-notification: "off", silence-unnoticed: "off", no-timeout: "off", house: error }
targets:
  prod: { previews: [], fileEvents: false }
external: [vendor.feed.*, /Volumes/shop/landing/files/]
`,
  'house-rules.js':
    "module.exports = { id: 'house', severity: 'warning', checkBundle: ({ target, report }) => target.previews && target.fileEvents === false || report('not described') };\n",
  'platform/bundle.ts': "import { Bundle } from 'lakeflow-cdk';\nexport default new Bundle('platform');\n",
  'teams/a/databricks.yml': `bundle: { name: a }
targets: { prod: {} }
resources:
  jobs:
    # lakeflow-cdk in prod: writes shop.raw.orders, "/Volumes/shop/out/my files/"
    load:
      trigger: { table_update: { table_names: [vendor.feed.orders] } }
      tasks: [{ task_key: t, notebook_task: { notebook_path: /n } }]
    report:
      trigger: { table_update: { table_names: [shop.raw.orders, shop.raw.refunds], condition: ANY_UPDATED } }
      steep_minutes: 3
      tasks:
        # lakeflow-cdk writes nothing
        # lakeflow-cdk reads shop.raw.orders
        - { task_key: t, notebook_task: { notebook_path: /n } }
`,
};

test('lakeflow-cdk.yml of version 1 means what it did, and so do the comments that declare', async () => {
  const schema = jsonSchema((types) => Object.assign(types.Job.fields, { steep_minutes: 'int' }));
  const root = folder({ ...VERSION_1, 'bundle-schema.json': JSON.stringify(schema) });
  expect(JSON.parse((await run(root, ['validate', '--format', 'json'])).stdout).diagnostics).toMatchObject([
    { rule: 'house', severity: 'error', bundles: ['platform'] },
    { rule: 'trigger-without-writer', message: expect.stringContaining('shop.raw.refunds') },
  ]);
});

const PROJECTS = RELEASES.flatMap((release) =>
  foldersIn(pathIn(release, 'examples')).map((name) => [`${name} of ${release}`, pathIn(release, 'examples', name)]),
).filter(([, path]) => existsSync(`${path}/lakeflow-cdk.yml`));

for (const [name, path] of PROJECTS) {
  test(`the project ${name} still validates, and has no danger`, async () => {
    const root = setUp(path, folder(), REPOSITORY);
    expect([(await run(root, ['validate'])).status, (await run(root, ['diff', '--fail-on-danger'])).status]).toEqual([
      0, 0,
    ]);
  });
}
