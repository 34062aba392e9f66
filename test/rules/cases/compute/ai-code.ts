import { GIT, job, loop, tasks } from '../builders';

const ai = (path, key = 'a') => ({
  task_key: key,
  ai_runtime_task: {
    experiment: 'e',
    code_source_path: path,
    deployments: [
      { command_path: '/Workspace/run.sh', compute: { accelerator_type: 'GPU_1xA10', accelerator_count: 1 } },
    ],
  },
});
const withCode = (fields, more = {}, files = {}) => ({
  'databricks.yml': job({ tasks: [ai('./code')], ...fields }, more),
  'code/train.py': '',
  'code/old.tar.gz': '',
  ...files,
});

export const CASES = {
  'ai-code-not-uploaded': [
    [
      'error',
      'for-each',
      ...['./code', '/Workspace/code'].map((path) => tasks(loop({ task: ai(path, 'in') }))),
      'code_source_path: ./code',
    ],
    ['error', 'outside', tasks(ai('../code')), tasks(ai('./code.tgz')), 'code_source_path: ../code'],
    ['error', 'git source', withCode({ git_source: GIT }), withCode({}), 'code_source_path: ./code'],
    ...['*.gz', './*.gz', '*.gz/'].map((pattern) => [
      'error',
      `'${pattern}'`,
      ...[pattern, 'code/*.gz'].map((line) => withCode({}, { sync: { exclude: [line] } })),
      'code_source_path: ./code',
    ]),
    ['error', '.air_snapshots', withCode({}, {}, { '.air_snapshots/a': '' }), withCode({}), 'code_source_path: ./code'],
  ],
};
