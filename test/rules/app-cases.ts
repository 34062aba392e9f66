import { Compute, ForEachTask, Job, PeriodicTrigger, perTarget, Schedule, Variable } from 'lakeflow-cdk';
import { notebook } from '../support';

const twoTriggers = (job, onlyIn?) => {
  new Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
  new PeriodicTrigger(job, 'often', { interval: 1, unit: 'HOURS', onlyIn });
};

/** For each rule that only an app can trip: `[text of the message or hint, a function that is wrong if told to be]`. */
export const APP_CASES = {
  'triggers-need-preview': ['FEATURE_DISABLED', ({ job }, wrong) => twoTriggers(job, wrong ? undefined : ['dev'])],
  'unknown-prop': [
    "did you mean 'maxRetries'",
    ({ job }, wrong) => notebook(job, 'b', { [wrong ? 'max_retries' : 'maxRetries']: 1 }),
  ],
  'unknown-target': [
    "did you mean 'prod'",
    ({ job }, wrong) => notebook(job, 'b', { maxRetries: perTarget({ dev: 1, [wrong ? 'prd' : 'prod']: 2 }) }),
  ],
  'per-target-missing': [
    "no value for 'prod'",
    ({ job }, wrong) =>
      notebook(job, 'b', { notebookPath: perTarget({ dev: '/a' }, wrong ? undefined : { otherwise: '/b' }) }),
  ],
  'invalid-override': [
    "no item 'lod'",
    ({ job }, wrong) => job.addOverride(`tasks.${wrong ? 'lod' : 'load'}.max_retries`, 1),
  ],
  'same-in-every-target': [
    '`scripts`',
    ({ bundle }, wrong) => bundle.addOverride('scripts.a.content', perTarget({ dev: 'a', prod: wrong ? 'b' : 'a' })),
  ],
  'variable-use-conflict': [
    'both as',
    ({ bundle, job }, wrong) => {
      const shared = new Variable(bundle, 'shared', { default: { onFailure: ['a@example.com'] } });
      notebook(job, 'b', { emailNotifications: shared, baseParameters: wrong ? shared : undefined });
      notebook(new Job(bundle, 'other', { emailNotifications: shared }), 'a');
    },
  ],
  'compute-key-conflict': [
    "'env'",
    ({ job }, wrong) => {
      notebook(job, 'b', { runsOn: Compute.serverless('env', { environmentVersion: '4' }) });
      notebook(job, 'c', { runsOn: Compute.serverless('env', { environmentVersion: wrong ? '3' : '4' }) });
    },
  ],
  'trigger-form-conflict': [
    '2 triggers',
    ({ bundle }, wrong) => {
      const job = new Job(bundle, 'other', { onlyIn: ['dev'], triggerForm: wrong ? 'single' : undefined });
      notebook(job, 'a');
      twoTriggers(job);
    },
  ],
  'for-each-needs-one-task': [
    'has 0',
    ({ job }, wrong) =>
      notebook(new ForEachTask(job, 'each', { inputs: [1] }), 'one', { onlyIn: wrong ? ['dev'] : undefined }),
  ],
};
