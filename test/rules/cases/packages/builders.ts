import { ENV } from '../builders';

export const project = (text) => ({ files: { 'pyproject.toml': text } });

export const serverless = (dependencies, version = '4') => ({
  environments: [{ ...ENV, spec: { environment_version: version, dependencies } }],
});
export const ON_SERVERLESS = { libraries: undefined, new_cluster: undefined, environment_key: 'e' };
