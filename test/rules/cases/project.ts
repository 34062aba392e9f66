import { DEV, jobs, nb, root } from './builders';

const DAILY = 'schedule: { quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC }';
const watching = (...tables) => `trigger: { table_update: { table_names: [${tables}], condition: ALL_UPDATED } }`;
const writer = (key, trigger, written) => `    # lakeflow-cdk writes ${written}
    ${key}:
      ${trigger}
      tasks: [{ task_key: a, notebook_task: { notebook_path: /a } }]
`;
const bundleOf = (...texts) => `bundle: { name: b }\nresources:\n  jobs:\n${texts.join('')}`;
const FILES = 'trigger: { file_arrival: { url: /Volumes/c/s/v/in/ } }';

const named = (name) => ({ name, tasks: [nb('a')] });
const lookingUp = (name, entries, more = {}) => ({
  ...jobs(entries),
  variables: { id: { lookup: { job: name } } },
  ...more,
});

/** The cases that one bundle is enough for. */
export const LINK_CASES = {
  'trigger-loop': [
    [
      'warning',
      'start each other for ever: clean -> c.s.clean -> merge -> c.s.raw -> clean',
      bundleOf(writer('clean', watching('c.s.raw'), 'c.s.clean'), writer('merge', watching('c.s.clean'), 'c.s.raw')),
      bundleOf(writer('clean', watching('c.s.raw'), 'c.s.clean'), writer('merge', watching('c.s.clean'), 'c.s.merged')),
      'clean: > trigger...',
    ],
    [
      'warning',
      'writes what it watches',
      bundleOf(writer('j', FILES, '/Volumes/c/s/v/in/done')),
      bundleOf(writer('j', FILES, '/Volumes/c/s/v/in_done')),
      'trigger...',
    ],
    [
      'warning',
      'writes one of the tables that it waits for',
      bundleOf(writer('j', watching('c.s.a', 'c.s.b'), 'C.S.`b`')),
      bundleOf(writer('j', watching('c.s.a', 'c.s.b'), 'c.s.c')),
      'trigger...',
    ],
  ],
  'invalid-declaration': [
    [
      'warning',
      "'raw.orders' is neither a table nor a folder",
      bundleOf(writer('j', DAILY, 'raw.orders')),
      bundleOf(writer('j', DAILY, 'shop.raw.orders')),
      '# lakeflow-cdk...',
    ],
    [
      'warning',
      'is not declared',
      bundleOf(writer('j', DAILY, '${var.c}.s.t')),
      bundleOf(writer('j', DAILY, '${bundle.name}.s.t')),
      '# lakeflow-cdk...',
    ],
    [
      'warning',
      'names nothing',
      bundleOf(writer('j', DAILY, '')),
      bundleOf(writer('j', DAILY, 'nothing')),
      '# lakeflow-cdk...',
    ],
    [
      'warning',
      'is on no job, task or pipeline',
      `# lakeflow-cdk reads c.s.t\n${bundleOf(writer('j', DAILY, 'nothing'))}`,
      bundleOf(writer('j', DAILY, 'nothing')),
      '# lakeflow-cdk reads...',
    ],
  ],
  'lookup-ambiguous': [
    [
      'error',
      'a and b share that name',
      lookingUp('load', { a: named('load'), b: named('load') }),
      lookingUp('legacy load', { a: named('load'), b: named('load again') }),
      'job: load',
    ],
  ],
};

const CONFIG = 'lakeflow-cdk.yml';
const closed = (text, external = '[]') => ({ [CONFIG]: `version: 1\nexternal: ${external}\n`, 'databricks.yml': text });
const chain = (trigger, watched) =>
  bundleOf(writer('load', trigger, 'shop.silver.orders'), writer('report', watching(watched), 'nothing'));
const PAUSED = DAILY.replace(' }', ', pause_status: PAUSED }');

const team = (name, entries, more = {}) => ({ ...root(more), bundle: { name }, resources: { jobs: entries } });
const lookup = (name) => ({ variables: { id: { lookup: { job: name } } } });
const twoTeams = (name, more = {}, theirs = more) => ({
  'a/databricks.yml': team('a', { load: named('load orders') }, theirs),
  'b/databricks.yml': team('b', { report: named('report') }, { ...lookup(name), ...more }),
});
const IN_DEV = { targets: { dev: DEV } };
const PREFIXED = '[dev ${workspace.current_user.short_name}] load orders';
const at = (host) => ({ workspace: { host } });
const APP = "import { Bundle } from 'lakeflow-cdk';\nexport default new Bundle(";

/** The cases that need a project, in the same form. They are checked by `lakeflow-cdk validate .` in their folder. */
export const PROJECT_CASES = {
  'trigger-without-writer': [
    [
      'warning',
      "did you mean 'shop.silver.orders'?",
      closed(chain(DAILY, 'shop.silver.order')),
      closed(chain(DAILY, 'shop.silver.orders')),
      'trigger...',
    ],
    [
      'warning',
      'which only load writes, and that is paused',
      closed(chain(PAUSED, 'shop.silver.orders')),
      closed(chain(PAUSED, 'shop.silver.orders'), '[shop.*]'),
      'trigger...',
    ],
    [
      'warning',
      "did you mean 'shop.silver.orders'?",
      closed(chain(DAILY, 'warehouse.silver.orders')),
      closed(chain(DAILY, 'system.billing.usage')),
      'trigger...',
    ],
  ],
  'lookup-misses': [
    [
      'warning',
      'with the prefix of its target',
      twoTeams('load orders', IN_DEV),
      twoTeams(PREFIXED, IN_DEV),
      'b/databricks.yml > job: load orders',
    ],
    [
      'warning',
      'without a prefix',
      twoTeams('[dev ann] load orders'),
      twoTeams('[dev ann] load orders', IN_DEV),
      'b/databricks.yml > job:...',
    ],
    ['warning', 'a lookup goes by the name', twoTeams('load'), twoTeams('load orders'), 'b/databricks.yml > job: load'],
    [
      'warning',
      'look up "load orders"',
      twoTeams('Load Orders'),
      twoTeams('load invoices'),
      'b/databricks.yml > job:...',
    ],
    [
      'warning',
      "the bundle 'a' has only in prod",
      twoTeams('load orders', { targets: { qa: {} } }, { targets: { prod: {} } }),
      twoTeams(
        'load orders',
        { targets: { qa: {} }, ...at('https://x') },
        { targets: { prod: {} }, ...at('https://x/') },
      ),
      'b/databricks.yml > job:...',
    ],
    [
      'warning',
      'another workspace, y',
      twoTeams('load orders', at('https://x'), at('https://y')),
      twoTeams('load orders', at('https://x'), {}),
      'b/databricks.yml > job:...',
    ],
  ],
  'deploy-cycle': [
    [
      'warning',
      'none can be deployed first: a -> b -> a',
      twoTeams('load orders', {}, lookup('report')),
      twoTeams('load orders'),
      'a/databricks.yml > job: report',
    ],
    ['warning', 'looks up its own job', twoTeams('report'), twoTeams('load orders'), 'b/databricks.yml > job: report'],
  ],
  'invalid-configuration': [
    [
      'error',
      "did you mean 'external'?",
      { ...closed(chain(DAILY, 'shop.silver.orders')), [CONFIG]: 'version: 1\nexternals: [vendor.feed.*]\n' },
      { ...closed(chain(DAILY, 'shop.silver.orders')), [CONFIG]: 'version: 1\nexternal: [vendor.feed.*]\n' },
      `${CONFIG} > externals...`,
    ],
  ],
  'bundle-not-loaded': [
    [
      'error',
      'new Bundle() needs a name',
      { ...twoTeams('load orders'), 'c/bundle.ts': `${APP});\n` },
      { ...twoTeams('load orders'), 'c/bundle.ts': `${APP}'c');\n` },
      'c/bundle.ts > export...',
    ],
  ],
};
