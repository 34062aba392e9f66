import { Construct } from 'constructs';
import { Bundle, Duration, Group, Job, perTarget } from 'lakeflow-cdk';
import { jobIn, notebook, rulesOf, sales, written } from '../../support';

describe('keys', () => {
  class Feed extends Construct {
    constructor(scope, id) {
      super(scope, id);
      notebook(new Construct(new Job(this, 'load'), 'step'), 'one');
    }
  }

  test('are the ids below the bundle or job, without groups, and name the job', () => {
    const bundle = new Bundle('b');
    new Feed(bundle, 'eu');
    new Feed(new Group(bundle, 'team'), 'us');
    notebook(new Job(bundle, 'x', { key: 'legacy' }), 'a', { key: 'old' });
    expect(written(bundle).resources.jobs).toMatchObject({
      eu_load: { name: 'eu_load', tasks: [{ task_key: 'step_one' }] },
      us_load: { name: 'us_load' },
      legacy: { tasks: [{ task_key: 'old' }] },
    });
  });

  test('that collide name both places', () => {
    const { bundle, job } = sales();
    new Feed(bundle, 'eu');
    notebook(new Job(bundle, 'eu_load'), 'a');
    notebook(job, 'again', { key: 'load' });
    const found = bundle.validate();
    expect(rulesOf(found)).toEqual(['duplicate-key', 'duplicate-key']);
    expect(found[0]).toMatchObject({
      path: 'sales/eu_load',
      message: expect.stringMatching(/sales\/eu\/load \(test\/constructs\/core\/declaration.test.ts:\d+\)/),
    });
    expect(found[1]).toMatchObject({
      path: 'sales/orders/again',
      message: expect.stringContaining('sales/orders/load'),
    });
  });

  test('may be shared by jobs that are never in one target', () => {
    const bundle = sales().bundle;
    for (const name of ['dev', 'prod']) notebook(new Job(bundle, `x-${name}`, { key: 'x', onlyIn: [name] }), name);
    expect(jobIn(bundle, 'prod', 'x').tasks).toMatchObject([{ task_key: 'prod' }]);
    expect(bundle.validate()).toEqual([]);
  });
});

describe('misuse throws at once', () => {
  const { bundle, job } = sales();
  test.each([
    ['must be a Job', () => notebook(bundle, 'a')],
    ['must be a Bundle', () => new Job(undefined, 'a')],
    ["the id 'load' is used twice in sales/orders", () => notebook(job, 'load')],
    ["set key: 'constructor'", () => new Job(bundle, 'constructor')],
    ['use .map(', () => `${perTarget({ dev: 1 })}`],
    ['zero or more', () => Duration.minutes(-1)],
    ["did you mean 'prod'", () => bundle.resolve('prd')],
    ['inside the bundle', () => bundle.addFile('../x.py', '')],
  ])('%s', (message, action) => expect(action).toThrow(message));
});
