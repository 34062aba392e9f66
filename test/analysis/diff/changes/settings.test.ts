import { job } from '../../../rules/cases';
import { changesBetween, dangersBetween } from '../../../support/diff';

const at = (workspace, more = {}) => job({}, { workspace, ...more });
const HOST = 'https://shop.example.com';
const OWN = 'https://adb-1.2.azuredatabricks.net';
const SHARED = { root_path: '/Team/shop' };

test.each([
  [{ host: 'shop.example.com' }, { host: HOST }],
  [{ host: HOST }, { host: 'HTTPS://Shop.Example.com:443/' }],
  [{ host: HOST }, { host: `${HOST}/jobs#list` }],
  [{ host: `${HOST}/?o=1&a=x` }, { host: HOST, workspace_id: '1', account_id: 'x' }],
  [{ host: `${HOST}?w=1` }, { host: `${HOST}?o=2`, workspace_id: 1 }],
  [{ azure_workspace_resource_id: '/a/B' }, { azure_workspace_resource_id: '/a/b' }],
  [SHARED, { root_path: '/Workspace/Team//shop/' }],
  [SHARED, { ...SHARED, state_path: '${workspace.root_path}/state/' }],
  [{}, { root_path: '~/.bundle/${bundle.name}/${bundle.target}' }],
  [{}, { root_path: '/Users/${workspace.current_user.userName}/.bundle/${bundle.name}/default' }],
])('%j and %j are one place', async (before, after) => {
  expect(await changesBetween(at(before), at(after))).toEqual([]);
});

test('a root is the same place through a variable', async () => {
  const variables = { root: { default: '/Team/shop/' } };
  expect(await changesBetween(at(SHARED), at({ root_path: '${var.root}' }, { variables }))).toEqual([]);
});

test.each([
  [{ host: HOST }, { host: OWN }],
  [{ profile: 'europe' }, { profile: 'america' }],
  [
    { host: HOST, workspace_id: '1' },
    { host: HOST, workspace_id: '2' },
  ],
  [{ host: `${HOST}/?o=1` }, { host: `${HOST}/?o=2` }],
  [{ host: `${HOST}/?o=1` }, { host: `${HOST}/?o=1`, workspace_id: '2' }],
  [{ account_id: 'a' }, { account_id: 'b' }],
  [{ azure_workspace_resource_id: '/a' }, { azure_workspace_resource_id: '/b' }],
  [{ profile: 'europe' }, { host: HOST }],
  [{ host: HOST }, { azure_workspace_resource_id: '/a' }],
  [
    { ...SHARED, host: HOST, profile: 'a' },
    { ...SHARED, host: HOST, profile: 'b' },
  ],
  [
    { host: OWN, profile: 'a' },
    { host: OWN, profile: 'b' },
  ],
  [{ client_id: 'a' }, { client_id: 'b' }],
  [{}, SHARED],
])('from %j to %j, the deployment may move', async (before, after) => {
  expect(await dangersBetween(at(before), at(after))).toEqual(['deployment-moved']);
});

test.each([
  [{ profile: 'a' }, { profile: 'a', host: HOST }],
  [{ host: HOST }, { host: `${HOST}/?o=1` }],
  [{ host: HOST, profile: 'a' }, { host: HOST }],
  [
    { ...SHARED, host: OWN, profile: 'a' },
    { ...SHARED, host: OWN, profile: 'b' },
  ],
  [
    { ...SHARED, host: HOST, workspace_id: '1', profile: 'a' },
    { ...SHARED, host: HOST, workspace_id: '1', profile: 'b' },
  ],
  [
    { ...SHARED, client_id: 'a' },
    { ...SHARED, client_id: 'b' },
  ],
  [SHARED, { root_path: '/Team/store', state_path: '/Team/shop/state' }],
])('from %j to %j, it stays', async (before, after) => {
  const changes = await changesBetween(at(before), at(after));
  expect([...new Set(changes.map(({ kind }) => kind))]).toEqual(['setting-changed']);
});

test("another deployer moves the state out of a user's folder, also with --user", async () => {
  const changes = await changesBetween(at({ client_id: 'a' }), at({ client_id: 'b' }), '--user', 'ann@example.com');
  expect(changes).toMatchObject([{ kind: 'deployment-moved' }]);
});

test('another name moves a bundle only if its state goes by that name', async () => {
  const renamed = (workspace) => dangersBetween(at(workspace), at(workspace, { bundle: { name: 'other' } }));
  expect([await renamed(SHARED), [...new Set(await renamed({}))]]).toEqual([[], ['deployment-moved']]);
});

test.each([
  [{}, { host: HOST }],
  [{ profile: 'a' }, {}],
])('from %j to %j, it says that the environment decides', async (before, after) => {
  expect(await changesBetween(at(before), at(after))).toMatchObject([
    { danger: false, message: expect.stringContaining('check that the environment names the same workspace') },
  ]);
});

describe('resources from Python', () => {
  const python = (...resources) => ({ python: { resources } });
  const older = (...resources) => ({ experimental: python(...resources) });

  test.each([
    [python('a:load'), {}, true],
    [older('a:load'), {}, true],
    [python('a:load', 'b:load'), python('a:load'), true],
    [python('a:load'), python('b:load'), true],
    [python('a:load'), { python: { mutators: ['a:change'] } }, true],
    [older('a:load'), python('a:load'), false],
    [python('a:load', 'b:load'), python('c:load', 'b:load', 'a:load'), false],
  ])('from %j to %j, some are deleted: %s', async (before, after, isDanger) => {
    expect(await dangersBetween(job({}, before), job({}, after))).toEqual(isDanger ? ['python-resources-removed'] : []);
  });

  test('the danger goes by its target', async () => {
    const sides = [python('a:load'), {}].map((more) => job({}, { ...more, targets: { qa: {}, prod: {} } }));
    const changes = await changesBetween(...sides, '--allow=python-resources-removed:qa');
    expect(changes.filter(({ danger }) => danger)).toMatchObject([
      { targets: ['prod'], allowed: false },
      { targets: ['qa'], allowed: true },
    ]);
  });
});
