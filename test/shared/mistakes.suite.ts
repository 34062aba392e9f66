import { join } from 'node:path';
import { runHere } from '../support';
import { DATA, list, read, withData } from './data';

/** The rule that states each case's reason. */
const RULES = {
  'autotermination-on-job-cluster': 'job-cluster-autotermination',
  'cooldown-field-misspelt': 'unknown-field',
  'cron-both-day-fields': 'invalid-cron',
  'duplicate-yaml-key': 'duplicate-yaml-key',
  'empty-python-file': 'missing-field',
  'file-arrival-no-trailing-slash': 'invalid-file-url',
  'for-each-retries-on-parent': 'for-each-settings',
  'health-rule-duplicated-by-target': 'duplicate-health-rule',
  'health-without-rules': 'health-without-rules',
  'id-parsed-as-float': 'misread-scalar',
  'job-cluster-key-undefined': 'unknown-job-cluster',
  'job-parameters-as-map': 'wrong-type',
  'libraries-appended-by-target': 'library-version-conflict',
  'libraries-on-serverless': 'libraries-on-serverless',
  'live-schedule-in-development-mode': 'trigger-live-in-development',
  'named-parameter-with-dashes': 'named-parameter-dashes',
  'null-does-not-remove-autoscale': 'null-override',
  'outcome-on-plain-dependency': 'dependency-outcome',
  'pipeline-cron-trigger': 'pipeline-cron-trigger',
  'pool-with-node-type': 'pool-overrides-setting',
  'reference-root-typo': 'unknown-reference',
  'run-job-id-is-a-name': 'wrong-type',
  'serverless-pipeline-with-clusters': 'serverless-pipeline-clusters',
  'serverless-script-without-environment': 'compute-missing',
  'table-trigger-before-table-exists': 'table-not-created-yet',
  'tag-invalid-on-gcp': 'invalid-tag',
  'task-key-invalid-character': 'invalid-task-key',
  'task-key-missing': 'missing-field',
  'variable-in-include': 'include-misses-files',
  'workspace-wheel-on-old-runtime': 'runtime-too-old',
  'zero-workers-not-single-node': 'cluster-without-workers',
};

withData('the sample mistakes', () => {
  test.each(list('mistakes'))('%s is one finding, at its severity and in its target', async (file) => {
    const [, severity, target] = /# expect: (\w+)\s+# target: (\w+)/.exec(read('mistakes', file));
    const { stdout } = await runHere(['validate', join(DATA, 'mistakes', file), '--format', 'json']);
    const rule = RULES[file.replace('.yml', '')] ?? expect.any(String);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { rule, severity, targets: [target === 'all' ? 'default' : target] },
    ]);
  });
});
