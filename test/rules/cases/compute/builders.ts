import { job, nb, SPEC } from '../builders';

export const cluster = (fields, more = {}) => job({ tasks: [nb('a', { new_cluster: { ...SPEC, ...fields } })] }, more);

export const ML = { spark_version: '16.4.x-cpu-ml-scala2.12' };
export const [OLD, NEW] = ['13.3.x-scala2.12', '15.4.x-scala2.12'];
export const AT_VERSION = 'spark_version: ...';
export const onShared = (spec, fields = {}) => ({
  tasks: [nb('a', { job_cluster_key: 'c', ...fields })],
  job_clusters: [{ job_cluster_key: 'c', new_cluster: spec }],
});
