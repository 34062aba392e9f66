import { isUnresolved, reliabilityRules } from 'lakeflow-cdk';
import { check, sales } from '../../support';

const YAML = `bundle: { name: b }
variables:
  limit: { description: given at deploy }
resources:
  jobs:
    single:
      timeout_seconds: \${var.limit}
      schedule:
        quartz_cron_expression: 0 0 6 * * ?
        timezone_id: UTC
        pause_status: PAUSED
    array:
      timeout_seconds: 60
      triggers:
        - periodic: { interval: 1, unit: DAYS }
        - pause_status: PAUSED
          schedule:
            quartz_cron_expression: 0 0 6 * * ?
            timezone_id: UTC
  schemas:
    raw:
      catalog_name: c
      name: raw
`;

const found = (checks) =>
  check(YAML, { rules: [{ id: 'ours', severity: 'error', ...checks }] })
    .filter(({ rule }) => rule === 'ours' || rule === 'rule-failed')
    .map(({ message, location }) => `${location.line} ${message}`);

test('checkTrigger sees both forms alike, and reports at the line of each', () => {
  const checkTrigger = ({ key, kind, trigger, report }) => {
    if (kind !== 'schedule') return report(`${key} ${kind}`);
    report(trigger.schedule.timezone_id, { at: ['schedule', 'timezone_id'] });
    report(trigger.pause_status, { at: ['pause_status'] });
  };
  expect(found({ checkTrigger })).toEqual(['10 UTC', '11 PAUSED', '15 array periodic', '16 PAUSED', '19 UTC']);
});

test('checkResource sees every resource', () => {
  const checkResource = ({ kind, key, resource, report }) =>
    report(`${kind} ${key} ${resource.name}`, { at: ['name'] });
  expect(found({ checkResource })).toEqual(['6 jobs single Untitled', '12 jobs array Untitled', '23 schemas raw raw']);
});

test('checkJob is check, and isUnresolved tells what only the deploy knows', () => {
  const checkJob = ({ job, report }) => report(`${isUnresolved(job.timeout_seconds)}`);
  for (const checks of [{ checkJob }, { check: checkJob }, { checkJob, check: checkJob }])
    expect(found(checks)).toEqual(['6 true', '12 false']);
  expect(['a ${var.b}', '{{job.id}}', '${not valid}', undefined].map(isUnresolved)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test('a check that is added to a rule of the pack runs', () => {
  const { bundle } = sales();
  bundle.addRules({ ...reliabilityRules[0], checkResource: ({ report }) => report('seen') });
  expect(bundle.validate().map(({ message }) => message)).toContain('seen');
});

test.each(['checkJob', 'checkTrigger', 'checkResource'])('%s is a check, however many parameters it has', (name) => {
  const reports = found({ checkBundle() {}, [name]: ({ report }, text) => report(text ?? 'ran') });
  expect(reports).toContainEqual(expect.stringContaining('ran'));
});

test.each([
  ['checkTasks', "did you mean 'checkTask'?"],
  ['chekJob', "did you mean 'checkJob'?"],
  ['CheckBundle', "did you mean 'checkBundle'?"],
  ['checkPipeline', 'the checks are'],
])('a function named %s is refused, also in a class, since it would never run', (name, hint) => {
  class Base {
    [name]() {}
  }
  class Derived extends Base {
    id = 'mine';
    severity = 'error';
    checkJob() {}
  }
  for (const rule of [{ id: 'mine', severity: 'error', checkJob() {}, [name]() {} }, new Derived()])
    expect(() => sales().bundle.addRules(rule)).toThrow(
      `'${name}' of the rule 'mine' is no check, so it would never run; ${hint}`,
    );
});

test('a rule may have helpers and data of its own', () => {
  const { bundle } = sales();
  bundle.addRules({
    id: 'mine',
    severity: 'error',
    checked: ['owner'],
    chunk: (job) => job.tasks[0].task_key,
    checkJob({ job, report }) {
      report(this.chunk(job));
    },
  });
  expect(bundle.validate()).toMatchObject([{ rule: 'mine', message: 'load' }]);
});

test('two rules with one id are refused, whatever they share, unless they are one object or the pack', () => {
  const needs = (tag) => ({
    id: 'tag',
    summary: 'A tag is missing',
    severity: 'error',
    check: ({ report }) => report(tag),
  });
  const { bundle } = sales();
  const first = needs('team');
  bundle.addRules(
    first,
    first,
    reliabilityRules,
    reliabilityRules.map((rule) => ({ ...rule })),
  );
  expect(() => bundle.addRules(needs('owner'))).toThrow("another rule with the id 'tag'");
  expect(() => bundle.addRules({ ...reliabilityRules[0], severity: 'error' })).toThrow('another rule with the id');
});

test('the words of a rule of the pack do not make a rule one of it', () => {
  expect(() => sales().bundle.addRules({ ...reliabilityRules[0], check() {} })).toThrow('built-in');
});
