import { join } from 'node:path';
import {
  Bundle,
  Duration,
  Job,
  JobCompletionTrigger,
  Pipeline,
  perTarget,
  RunJobTask,
  RunValue,
  Schedule,
  simulate,
  Target,
  Variable,
} from 'lakeflow-cdk';
import { diffTriggers } from '../../../../src/analysis/diff/changes/triggers';
import { generateApp } from '../../../../src/import/generate';
import { loadYamlBundle } from '../../../../src/model/read/yaml-bundle';
import { resolveTargets } from '../../../../src/model/resolve/resolve';
import { DAILY, jobs, nb } from '../../../rules/cases/builders';
import { folder, jobIn, notebook, rulesOf, run, runHere, sales, writeFiles } from '../../../support';
import { typeErrors } from '../../../support/compiler';

const idOf = (key) => `\${resources.jobs.${key}.id}`;
const watching = (ids, more = {}) => ({
  job_completion: { jobs: ids.map((job_id) => ({ job_id, workspace_id: 7 })), ...more },
});

function jobWithTask(bundle, key, props = {}) {
  const job = new Job(bundle, key, props);
  notebook(job, 'work');
  return job;
}

describe('the class', () => {
  test('takes jobs and ids, is written in both forms, and gives one warning', () => {
    const { bundle, job } = sales();
    const load = jobWithTask(bundle, 'load');
    notebook(job, 'show', { baseParameters: { runs: RunValue.completedJobs } });
    new JobCompletionTrigger(job, 'after', {
      jobs: [load, 12, { jobId: 9007199254740993n, workspaceId: '8' }, perTarget({ dev: undefined, prod: '13' })],
      workspaceId: 7,
      ifStatus: 'DONE',
    });
    const shared = [
      ...watching([idOf('load'), 12]).job_completion.jobs,
      { job_id: 9007199254740993n, workspace_id: '8' },
    ];
    expect(jobIn(bundle, 'dev').triggers).toEqual([
      { job_completion: { jobs: shared, if_status: 'DONE' }, pause_status: 'PAUSED' },
    ]);
    expect(jobIn(bundle, 'prod').trigger).toEqual({
      job_completion: { jobs: [...shared, { job_id: '13', workspace_id: 7 }], if_status: 'DONE' },
      pause_status: 'UNPAUSED',
    });
    for (const target of ['dev', 'prod'])
      expect(bundle.validate().filter(({ targets }) => targets.includes(target))).toMatchObject([
        { rule: 'unknown-field', severity: 'warning' },
      ]);
  });

  test("falls back on the target's workspace, and is refused where there is none", () => {
    const bundle = new Bundle('b');
    new Target(bundle, 'known', { workspace: { workspaceId: '55' } });
    new Target(bundle, 'unknown');
    new JobCompletionTrigger(jobWithTask(bundle, 'j'), 'after', { jobs: [1] });
    expect(bundle.validate().filter(({ severity }) => severity === 'error')).toMatchObject([
      { rule: 'invalid-value', targets: ['unknown'], hint: expect.stringContaining('workspaceId') },
    ]);
    expect(jobIn(bundle, 'known', 'j').trigger.job_completion.jobs).toEqual([{ job_id: 1, workspace_id: '55' }]);
  });

  test.each([
    ['wrong-type', (bundle) => [new Pipeline(bundle, 'p', { libraries: [{ notebook: { path: '/n' } }] })]],
    ['wrong-type', () => [{ workspaceId: 1 }]],
    ['wrong-type', () => undefined],
    ['unknown-reference', () => [new Job(new Bundle('other'), 'x')]],
    ['invalid-completion-trigger', () => []],
    ['invalid-completion-trigger', () => ['load']],
    ['reference-cycle', (_, job) => [job]],
  ])('reports %s for jobs that cannot be watched', (rule, watched) => {
    const { bundle, job } = sales();
    new JobCompletionTrigger(job, 'after', { jobs: watched(bundle, job), workspaceId: 7 });
    expect(rulesOf(bundle.validate().filter(({ severity }) => severity === 'error'))).toEqual([rule]);
  });

  test('stays on its job beside a schedule, and a second one gets a companion', () => {
    const { bundle, job } = sales({ companionJobs: true });
    new Schedule(job, 'backup', { cron: '0 0 6 * * ?', timezone: 'UTC' });
    for (const id of [1, 2]) new JobCompletionTrigger(job, `after${id}`, { jobs: [id], workspaceId: 7 });
    expect(jobIn(bundle, 'prod').trigger).toMatchObject(watching([1]));
    expect(jobIn(bundle, 'prod', 'orders_after2').trigger).toMatchObject(watching([2]));
  });
});

describe('simulate', () => {
  const START = Date.UTC(2027, 0, 4);
  const minute = (count) => new Date(START + count * 60_000);
  const at = (job, minutes) => new Schedule(job, 'at', { cron: `0 ${minutes} 0 * * ?`, timezone: 'UTC' });
  const waits = (job, watched, more = {}) =>
    new JobCompletionTrigger(job, 'after', { jobs: watched, workspaceId: 7, ...more });

  /** The runs of the first hour, each as `job trigger fired started` in minutes. */
  function runs(build, options = {}) {
    const bundle = new Bundle('b');
    new Target(bundle, 't', { previews: ['multiple-triggers'] });
    build((key, props) => jobWithTask(bundle, key, props), bundle);
    return simulate(bundle.resolve('t'), {
      from: minute(0),
      to: minute(60),
      runDuration: Duration.minutes(5),
      ...options,
    }).map(
      ({ job, trigger, firedAt, startedAt }) =>
        `${job} ${trigger} ${(firedAt - START) / 60_000} ${(startedAt - START) / 60_000}`,
    );
  }

  test('fires once all jobs have ended, and then needs all of them again', () => {
    const found = runs((job) => {
      const [a, b] = [job('a'), job('b')];
      at(a, '0,10,30');
      at(b, '20');
      waits(job('c'), [a, b]);
      waits(job('failed'), [a], { ifStatus: 'FAILED' });
      waits(job('paused'), [a], { paused: true });
    });
    expect(found.filter((one) => one.includes('job_completion'))).toEqual(['c job_completion 25 25']);
  });

  test('takes the ends of outside jobs from events, and keeps a run for a busy job without a queue', () => {
    const events = [
      { at: minute(-1), job: '12' },
      { at: minute(1), job: '12' },
      { at: minute(2), job: '12', status: 'FAILED' },
      { at: minute(60), job: '12' },
    ];
    const found = runs(
      (job) => {
        for (const ifStatus of ['SUCCESS', 'FAILED', 'DONE'])
          waits(job(ifStatus, { queue: { enabled: false } }), [12], { ifStatus });
      },
      { events },
    );
    expect(found.map((one) => one.replace(' job_completion', '')).sort()).toEqual([
      'DONE 1 1',
      'DONE 2 6',
      'FAILED 2 2',
      'SUCCESS 1 1',
    ]);
  });

  test('a loop ends with the period, and goes round once where runs take no time', () => {
    const loop = (job) => {
      const [a, b] = [job('a'), job('b')];
      at(a, '0');
      waits(a, [b]);
      waits(b, [a]);
    };
    expect(runs(loop)).toHaveLength(12);
    expect(runs(loop, { runDuration: undefined })).toEqual([
      'a periodic 0 0',
      'b job_completion 0 0',
      'a job_completion 0 0',
    ]);
  });

  test('two ends at one instant start two runs where there is no loop', () => {
    const found = runs(
      (job) => {
        const [caller, a] = [job('caller'), job('a')];
        at(caller, '0');
        for (const id of ['one', 'two']) new RunJobTask(caller, id, { job: a });
        waits(job('b'), [a]);
      },
      { runDuration: undefined },
    );
    expect(found.filter((one) => one.startsWith('b'))).toHaveLength(2);
  });

  test('refuses an answer that rests on what is not known', () => {
    const later = (props) => (job, bundle) => waits(job('a'), [1], props(new Variable(bundle, 'later')));
    expect(() => runs(later((ifStatus) => ({ ifStatus })))).toThrow('cannot tell');
    expect(() =>
      runs(
        later((id) => ({ jobs: [id] })),
        { events: [{ at: minute(1), job: '1' }] },
      ),
    ).toThrow('cannot tell');
    expect(() => runs(() => {}, { events: [{ at: minute(1), job: '1', status: 'DONE' }] })).toThrow(
      'SUCCESS or FAILED',
    );
  });
});

describe('YAML', () => {
  const BUNDLE = jobs({
    load: { schedule: DAILY, tasks: [nb('a')] },
    report: { trigger: watching([idOf('load'), 12]), tasks: [nb('a')] },
    clean: { triggers: [watching([idOf('report')], { if_status: 'FAILED' })], tasks: [nb('a')] },
  });
  const root = (files = {}) => folder({ 'databricks.yml': BUNDLE, ...files });

  test('graph draws an edge from each watched job', async () => {
    const { stdout } = await runHere(['graph', root(), '--format', 'text']);
    expect(stdout).toContain(
      'job load -> job report [all succeeded]\njob id 12 -> job report [all succeeded]\njob report -> job clean [failed]',
    );
    expect(stdout).toContain('CAN_VIEW on the job id 12');
    expect((await runHere(['graph', root()])).stdout).toContain('n1 -->|"all succeeded"| n2');
  });

  test('timeline follows a watched job that it does not show, and reads the ends of others', async () => {
    const events = '- { at: 2027-01-04T05:00, job: 12 }\n- { at: 2027-01-04T05:00, job: 13, status: FAILED }';
    const here = root({ 'e.yml': events });
    const { stdout, stderr } = await runHere(['timeline', here, '--events', join(here, 'e.yml'), '--job', 'report']);
    expect(stdout).toContain(
      'report: 1 run\n  runs when the jobs load and id 12 have all succeeded\n    Mon 2027-01-04 06:10  job_completion: ends 06:20',
    );
    expect(stderr).toContain('warning: no trigger in default watches 13\n');
  });

  test.each([
    ['job: 1, status: done', 'SUCCESS or FAILED'],
    ['table: a.b.c, status: FAILED', 'only the event of a job'],
    ['table: a.b.c, job: 1', 'either table or file or job'],
  ])('an event with %s is refused', async (fields, message) => {
    const here = root({ 'e.yml': `- { at: 2027-01-04T05:00, ${fields} }` });
    expect((await runHere(['timeline', here, '--events', join(here, 'e.yml')])).stderr).toContain(message);
  });

  test('diff tells a change in words', () => {
    expect(
      diffTriggers({ trigger: watching([1]) }, { trigger: watching([idOf('a')], { if_status: 'DONE' }) }),
    ).toMatchObject([{ text: 'now runs when the job a has ended, was when the job id 1 has succeeded' }]);
  });

  test('import writes the class where it fits, and the app compiles and deploys the same', async () => {
    const mixed = {
      job_completion: {
        jobs: [
          { job_id: idOf('load'), workspace_id: '1' },
          { job_id: '2', workspace_id: '${var.other}' },
        ],
      },
    };
    const here = folder({
      'databricks.yml': {
        ...jobs({
          ...BUNDLE.resources.jobs,
          mixed: { trigger: mixed, tasks: [nb('a')] },
          odd: { trigger: watching([1], { window: 'DAY' }), tasks: [nb('a')] },
        }),
        variables: { other: { default: '3' } },
      },
    });
    const source = loadYamlBundle(here);
    const { files } = generateApp(source, resolveTargets(source), { folder: here });
    expect(files['bundle.ts']).toMatch(
      /new JobCompletionTrigger\(report, 'job_completion', \{\s*jobs: \[load, 12\],\s*workspaceId: 7/,
    );
    expect(files['bundle.ts'].match(/new RawTrigger/g)).toHaveLength(1);
    expect(typeErrors([join(writeFiles(folder(), files), 'bundle.ts')])).toEqual([]);
    expect(await run(here, ['import', '--out', '.'])).toMatchObject({ status: 0 });
  });
});
