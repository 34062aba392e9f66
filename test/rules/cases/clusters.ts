import { ENV, job, nb, pipeline, resource, SPEC, tasks } from './builders';
import { onCluster } from './code-builders';

export const cluster = (fields, more = {}) => job({ tasks: [nb('a', { new_cluster: { ...SPEC, ...fields } })] }, more);
const versions = (...list) => list.map((spark_version) => cluster({ spark_version }));
const library = (one, spark_version) => tasks(nb('a', { new_cluster: { ...SPEC, spark_version }, libraries: [one] }));
const modes = (make, wrong = 'USER_ISOLATION') =>
  [wrong, 'SINGLE_USER'].map((mode) => make({ data_security_mode: mode }));

const ML = { spark_version: '16.4.x-cpu-ml-scala2.12' };
const GPU = { spark_version: '16.4.x-gpu-ml-scala2.12', node_type_id: 'g5.xlarge' };
const [OLD, NEW] = ['13.3.x-scala2.12', '15.4.x-scala2.12'];
const NO_DISK = { node_type_id: 'm6i.large' };
const AZURE = { workspace: { host: 'https://adb-1.2.azuredatabricks.net' } };
const AT_VERSION = 'spark_version: ...';

export const CLUSTER_CASES = {
  'runtime-version': [
    ['warning', 'as in 15.4.x-scala2.12', ...versions('15.4 LTS', NEW), AT_VERSION],
    [
      'warning',
      '15.4.x-cpu-ml-scala2.12',
      ...versions('15.4.x-ml-scala2.12', '15.4.x-aarch64-photon-scala2.12'),
      AT_VERSION,
    ],
    ['warning', 'has 2.13', ...versions('17.3.x-scala2.12', '16.4.x-scala2.13'), AT_VERSION],
    ['warning', 'does not exist', ...versions('14.4.x-scala2.12', '21.7.x-scala2.14'), AT_VERSION],
  ],
  'runtime-end-of-life': [['warning', 'end of life', ...versions('10.4.x-scala2.12', 'custom:mine'), AT_VERSION]],
  'invalid-environment-version': [
    [
      'warning',
      'whole number',
      ...['4.0', '4'].map((environment_version) => job({ environments: [{ ...ENV, spec: { environment_version } }] })),
      'environment_version: ...',
    ],
  ],
  'node-without-disk': [
    ['warning', 'no disk of its own', cluster(NO_DISK), cluster({}), 'node_type_id: m6i.large'],
    [
      'warning',
      'ebs_volume_count',
      cluster(NO_DISK),
      cluster({ ...NO_DISK, aws_attributes: { ebs_volume_count: 1 } }),
      'node_type_id: m6i.large',
    ],
    [
      'warning',
      'c7g.large',
      ...[{}, { policy_id: 'p' }].map((more) => resource('clusters', { ...SPEC, node_type_id: 'c7g.large', ...more })),
      'node_type_id: c7g.large',
    ],
  ],
  'node-mismatch': [
    [
      'warning',
      'the host is on Azure',
      cluster({}, AZURE),
      cluster({ node_type_id: 'Standard_D4ds_v5' }, AZURE),
      'node_type_id: m6id.large',
    ],
    [
      'warning',
      'type of AWS',
      ...['i3.xlarge', 'Standard_D3_v2'].map((node_type_id) => pipeline({ clusters: [{ node_type_id }] }, AZURE)),
      '- node_type_id: i3.xlarge',
    ],
  ],
  'runtime-mismatch': [
    [
      'warning',
      'remove -photon',
      ...['15.4.x-photon-scala2.12', NEW].map((spark_version) => cluster({ spark_version, runtime_engine: 'PHOTON' })),
      AT_VERSION,
    ],
    [
      'warning',
      'no Photon',
      ...[GPU, ML].map((fields) => cluster({ ...fields, runtime_engine: 'PHOTON' })),
      'runtime_engine: PHOTON',
    ],
    [
      'warning',
      'Docker',
      ...[ML, {}].map((fields) => cluster({ ...fields, docker_image: { url: 'a' } })),
      'docker_image:',
    ],
    ['warning', 'has a GPU', cluster({ ...GPU, ...ML }), cluster(GPU), AT_VERSION],
  ],
  'storage-retired': [
    [
      'error',
      'from DBFS',
      cluster({ init_scripts: [{ dbfs: { destination: 'dbfs:/a.sh' } }] }),
      cluster({ init_scripts: [{ volumes: { destination: '/Volumes/c/s/v/a.sh' } }] }),
      '- dbfs:',
    ],
  ],
  'library-unsupported': [
    [
      'warning',
      'DBFS root',
      ...[NEW, OLD].map((version) => library({ jar: 'dbfs:/FileStore/a.jar' }, version)),
      '- jar: ...',
    ],
    ['warning', 'no eggs', ...[NEW, OLD].map((version) => library({ egg: 's3://b/a.egg' }, version)), '- egg: ...'],
    [
      'warning',
      'no requirements',
      ...[OLD, NEW].map((version) => library({ requirements: '/Workspace/r.txt' }, version)),
      '- requirements: ...',
    ],
  ],
  'malformed-secret': [
    [
      'warning',
      'taken as text',
      ...['Bearer {{secrets/s/k}}', '{{secrets/s/k}}'].map((TOKEN) => cluster({ spark_env_vars: { TOKEN } })),
      'TOKEN: ...',
    ],
    [
      'warning',
      'taken as text',
      ...['secrets/s/k', '/run/secrets/s/k'].map((key) => cluster({ spark_conf: { key } })),
      'key: secrets/s/k',
    ],
    [
      'warning',
      'taken as text',
      ...['}', '}}'].map((end) =>
        resource('model_serving_endpoints', {
          name: 'r',
          config: { served_entities: [{ environment_vars: { KEY: `{{secrets/s/k${end}` } }] },
        }),
      ),
      'KEY: ...',
    ],
  ],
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
