import { dependency, job, pipeline } from '../builders';
import { withFiles } from '../code-builders';
import { globbed } from '../fields/builders';

const runsPipeline = (fields) =>
  job(
    { tasks: [{ task_key: 'a', pipeline_task: { pipeline_id: '${resources.pipelines.p.id}' } }], ...fields },
    pipeline({ continuous: true }),
  );

export const CASES = {
  'serverless-pipeline-clusters': [
    [
      'error',
      'clusters',
      ...[true, false].map((serverless) => pipeline({ serverless, clusters: [{ num_workers: 1 }] })),
      'clusters:',
    ],
  ],
  'pipeline-cron-trigger': [
    [
      'warning',
      'deprecated',
      pipeline({ trigger: { cron: { quartz_cron_schedule: '0 0 6 * * ?' } } }),
      pipeline({ trigger: { manual: {} } }),
      'trigger:',
    ],
  ],
  'pipeline-libraries': [
    [
      'error',
      'cannot list both',
      ...[{ file: { path: 'src/a.sql' } }, { glob: { include: 'src/a.sql' } }].map((one) =>
        globbed('src/**', undefined, [one]),
      ),
      '- file:',
    ],
  ],
  'pipeline-glob-contents': [
    ['warning', 'no file is below', globbed('lib/**'), globbed('src/**'), 'include: lib/**'],
    [
      'warning',
      'move a.yml',
      ...['yml', 'md'].map((end) => globbed('src/**', { 'src/a.sql': '', [`src/a.${end}`]: '' })),
      'include: src/**',
    ],
  ],
  'pattern-not-expanded': [
    [
      'error',
      'only in local paths',
      ...['${workspace.file_path}/*.sql', './*.sql'].map((path) =>
        withFiles(pipeline({ libraries: [{ file: { path } }] }), { 'a.sql': '' }),
      ),
      'path: ...',
    ],
    [
      'warning',
      '/Volumes/c/s/v/*.whl',
      ...['*', 'a-1-py3-none-any'].map((name) => dependency(`/Volumes/c/s/v/${name}.whl`)),
      '- /Volumes/c/s/v/*.whl',
    ],
  ],
  'continuous-pipeline-in-job': [
    [
      'warning',
      'is continuous',
      runsPipeline({}),
      runsPipeline({ continuous: { pause_status: 'UNPAUSED' } }),
      'pipeline_task:',
    ],
  ],
};
