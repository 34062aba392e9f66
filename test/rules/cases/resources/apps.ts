import { APP_ITSELF, app, appWithJob } from './builders';

const FROM_GIT = { git_source: { branch: 'main' } };
const besideApp = (first, second) => app(second, { resources: { apps: { first: { name: 'first', ...first } } } });

export const CASES = {
  'app-source': [
    ['error', 'no source', app({}), app({ source_code_path: 'web' }), 'r:'],
    [
      'error',
      'same source folder',
      ...['./web/', 'other'].map((path) => besideApp({ source_code_path: 'web' }, { source_code_path: path })),
      'source_code_path: ./web/',
    ],
  ],
  'apps-from-git-need-cli': [
    [
      'warning',
      'from git too',
      ...[FROM_GIT, { source_code_path: 'web' }].map((first) => {
        const files = besideApp(first, FROM_GIT);
        files['databricks.yml'].bundle.databricks_cli_version = undefined;
        return files;
      }),
      'r: > git_source:',
    ],
  ],
  'app-loses-permission': [
    ['warning', 'add CAN_MANAGE_RUN', appWithJob({ group_name: 'ops' }), appWithJob(APP_ITSELF), '- name: j'],
  ],
};
