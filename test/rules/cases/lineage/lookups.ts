import { DEV, jobs } from '../builders';
import { lookup, named, twoTeams } from './builders';

const lookingUp = (name, entries, more = {}) => ({
  ...jobs(entries),
  variables: { id: { lookup: { job: name } } },
  ...more,
});
const IN_DEV = { targets: { dev: DEV } };
const PREFIXED = '[dev ${workspace.current_user.short_name}] load orders';
const at = (host) => ({ workspace: { host } });

export const CASES = {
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

export const PROJECT_CASES = {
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
};
