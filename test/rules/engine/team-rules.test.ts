import { acknowledge, Job, reliabilityRules, Schedule } from 'lakeflow-cdk';
import { jobIn, notebook, rulesOf, sales } from '../../support';

const alerted = () => sales({ emailNotifications: { onFailure: ['a@example.com'] } });
const rule = (checks, id = 'mine') => ({ id, severity: 'warning', ...checks });

test('a rule that changes its model changes neither the file, nor what other rules and targets see', () => {
  const { bundle } = alerted();
  const before = bundle.render();
  const seen = [];
  const look = ({ job }) => void seen.push(job.email_notifications.on_failure.length);
  bundle.addRules(
    rule({
      check: (context) => void [look(context), context.job.email_notifications.on_failure.pop()],
      checkTask: ({ task }) => void delete task.notebook_task.notebook_path,
      checkBundle: ({ target }) => void target.previews.pop(),
    }),
    rule({ check: look }, 'next'),
  );
  expect(bundle.render()).toEqual(before);
  expect(seen).toEqual([1, 1, 1, 1]);
  expect(bundle.validate()).toEqual([]);
});

test('what resolve returns is a copy', () => {
  const { bundle, job } = alerted();
  new Schedule(job, 's', { cron: '0 0 6 * * ?', timezone: 'UTC' });
  const before = bundle.render();
  bundle.resolve('dev').target.previews.pop();
  jobIn(bundle, 'dev').email_notifications.on_failure.pop();
  expect(bundle.render()).toEqual(before);
});

test('a rule that throws is named, at its own line, and the others still run', () => {
  const { bundle, job } = sales({ maxConcurrentRuns: 2000 });
  bundle.addRules(rule({ check: (context) => context.job.tags.owner }));
  acknowledge(job, 'mine', 'a crash is not one of its findings');
  expect(bundle.validate().find(({ rule }) => rule === 'rule-failed')).toMatchObject({
    severity: 'error',
    message: expect.stringMatching(/'mine' could not finish: .*owner/),
    path: 'sales/orders',
    location: { file: 'test/rules/engine/team-rules.test.ts' },
  });
  expect(rulesOf(bundle.validate())).toContain('out-of-range');
});

test.each([
  ['async', { check: async ({ report }) => report(await 'late') }],
  ['async', { checkTask: () => Promise.reject(new Error('late')) }],
  [
    'generator',
    {
      *checkBundle() {
        yield 1;
      },
    },
  ],
  ["severity 'Error'", { check: ({ report }) => report('x', { severity: 'Error' }) }],
])('a rule that cannot be heard is an error: %s', (text, checks) => {
  const { bundle } = sales();
  bundle.addRules(rule(checks));
  expect(bundle.validate()).toMatchObject([
    { rule: 'rule-failed', severity: 'error', message: expect.stringContaining(text) },
  ]);
});

test('a source field does not make a rule one of ours', () => {
  const { bundle } = sales();
  const withSource = rule({
    source: 'our wiki',
    fix: 'Set `max_retries`.',
    check: ({ report }) => report('no `max_retries`'),
  });
  expect(() => bundle.addRules({ ...withSource, id: 'invalid-cron' })).toThrow('built-in');
  expect(() => bundle.addRules({ ...withSource, id: 'no-timeout' })).toThrow('built-in');
  bundle.addRules(withSource);
  expect(bundle.validate()).toMatchObject([{ message: 'no `max_retries`', hint: 'Set `max_retries`.' }]);
});

test('a rule of the pack can be added with another severity', () => {
  const { bundle } = alerted();
  notebook(new Job(bundle, 'other', { onlyIn: ['dev'] }), 'a');
  bundle.addRules(reliabilityRules.map((one) => ({ ...one, severity: 'error' })));
  expect(bundle.validate()).toMatchObject([
    { rule: 'no-timeout', severity: 'error', hint: 'set `timeout` on the job, or on each task' },
  ]);
});

test('a rule that cannot be acknowledged is not silenced with the misspelling that trips it', () => {
  const { bundle, job } = sales();
  const check = (context) => context.job.timeout_seconds || context.report('none', { at: ['timeout_seconds'] });
  bundle.addRules(rule({ acknowledgeable: false, check }));
  job.addOverride('timeout_second', 5);
  acknowledge(job, 'unknown-field', 'newer');
  expect(rulesOf(bundle.validate())).toEqual(['mine']);
});

test('a rule is taken as it is when it is added, and keeps its own `this`', () => {
  const { bundle } = sales();
  class Own {
    id = 'first';
    severity = 'error';
    #message = 'no';
    check({ report }) {
      report(this.#message);
    }
  }
  const own = new Own();
  bundle.addRules(own);
  Object.assign(own, { id: 'invalid-cron', severity: 'warning' });
  expect(bundle.validate()).toMatchObject([{ rule: 'first', severity: 'error', message: 'no' }]);
});
