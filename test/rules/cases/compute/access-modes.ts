import { SPEC, tasks } from '../builders';
import { onCluster } from '../code-builders';
import { cluster, ML } from './builders';

const modes = (make, wrong = 'USER_ISOLATION') =>
  [wrong, 'SINGLE_USER'].map((mode) => make({ data_security_mode: mode }));

export const CASES = {
  'access-mode-conflict': [
    ['error', 'ML runtime', ...modes((mode) => cluster({ ...ML, ...mode })), 'data_security_mode: USER_ISOLATION'],
  ],
  'access-mode-cannot-run': [
    ['warning', 'runs no R', ...modes((mode) => onCluster(mode, '%r\nprint(1)')), '- task_key: a'],
    [
      'warning',
      'spark-submit',
      ...modes((mode) =>
        tasks({ task_key: 'a', spark_submit_task: { parameters: ['a'] }, new_cluster: { ...SPEC, ...mode } }),
      ),
      'spark_submit_task:',
    ],
  ],
  'cluster-without-unity-catalog': [
    [
      'warning',
      'access mode NONE',
      ...modes((mode) => onCluster(mode, 'spark.table("shop.raw.orders")'), 'NONE'),
      'data_security_mode: NONE',
    ],
    [
      'warning',
      "the parameter 'catalog'",
      ...['shop', 'hive_metastore'].map((catalog) => onCluster(ML, 'pass', { catalog })),
      'new_cluster:',
    ],
    [
      'warning',
      'uses a volume',
      ...[ML, {}].map((fields) => onCluster(fields, 'open("/Volumes/c/s/v/a")')),
      'new_cluster:',
    ],
    [
      'warning',
      'a table in a catalog',
      ...['shop.raw.orders', 'raw.orders'].map((name) => onCluster(ML, `%sql\nSELECT a.b.c FROM ${name}`)),
      'new_cluster:',
    ],
  ],
};
