import {
  acknowledge,
  Bundle,
  Compute,
  Defaults,
  Duration,
  Job,
  Pipeline,
  PipelineTask,
  perTarget,
  Ref,
  RunJobTask,
  TableUpdateTrigger,
  Variable,
} from 'lakeflow-cdk';
import { folder, notebook, run } from '../../support';

/** Two bundles with the same names in them, so that each reference of one also reads well in the other. */
function twins() {
  return ['theirs', 'ours'].map((name) => {
    const bundle = new Bundle(name);
    const job = new Job(bundle, 'job');
    const other = new Job(bundle, 'other');
    for (const one of [job, other]) notebook(one, 'load');
    const [catalog, seconds, status] = Object.entries({ catalog: name, seconds: '60', status: 'PAUSED' }).map(
      ([key, value]) => new Variable(bundle, key, { default: value }),
    );
    const pipeline = new Pipeline(bundle, 'etl', { schema: 's', libraries: [{ notebook: { path: '/n' } }] });
    return { bundle, job, other, catalog, seconds, status, pipeline };
  });
}

const passing = (job, value) => notebook(job, 'use', { baseParameters: { value } });

const USES = {
  'a variable': ({ job }, from) => passing(job, from.catalog),
  'a variable with another type': ({ job }, from) => passing(job, from.catalog.as()),
  'a template string': ({ job }, from) =>
    new TableUpdateTrigger(job, 't', { tableNames: [`${from.catalog}.raw.orders`] }),
  'a string beside one of its own': ({ job, catalog }, from) => passing(job, `${catalog} ${from.catalog}`),
  'a string after one of its own': ({ job, other, catalog }, from) => [
    passing(other, `${catalog}.a`),
    passing(job, `${from.catalog}.b`),
  ],
  "a map's key": ({ job }, from) => notebook(job, 'use', { baseParameters: { [`${from.catalog}`]: 'x' } }),
  JSON: ({ job }, from) => passing(job, JSON.stringify({ catalog: from.catalog })),
  "a job's id": ({ job }, from) => new RunJobTask(job, 'run', { jobId: from.other.jobId }),
  "a pipeline's id": ({ job }, from) => new PipelineTask(job, 'run', { pipelineId: from.pipeline.pipelineId }),
  'a field in a template string': ({ job }, from) => passing(job, `${from.pipeline.field('schema')}.t`),
  'a lookup': ({ bundle }, from) => new Variable(bundle, 'id', { lookup: { warehouse: from.catalog } }),
  'a string in a lookup': ({ bundle }, from) =>
    new Variable(bundle, 'id', { lookup: { warehouse: `${from.catalog}-w` } }),
  'a duration': ({ job }, from) => notebook(job, 'use', { timeout: Duration.seconds(from.seconds) }),
  paused: ({ job }, from) => new TableUpdateTrigger(job, 't', { tableNames: ['a.b.c'], paused: from.status }),
  'a choice': ({ job }, from) => passing(job, perTarget({ default: `${from.catalog}.t` })),
  'a choice by a function': ({ job }, from) =>
    passing(
      job,
      perTarget(() => `${from.catalog}.t`),
    ),
  'a string that only a choice reads, later': ({ job }, from) => {
    const text = `${from.catalog}.t`;
    passing(
      job,
      perTarget(() => text),
    );
  },
  'a key that an adjustment adds': ({ job }, from) => {
    const key = `${from.catalog}`;
    job.adjust((context) => void Object.assign(context.job, { tags: { [key]: 'x' } }));
  },
  'paused as text': ({ job }, from) =>
    new TableUpdateTrigger(job, 't', { tableNames: ['a.b.c'], paused: `${from.status}` }),
  'a generated file': ({ bundle }, from) => bundle.addFile('a.sql', `SELECT '${from.catalog}'`),
  'declared writes': ({ job }, from) => notebook(job, 'use', { writes: [`${from.catalog}.a.b`] }),
  compute: ({ job }, from) => notebook(job, 'use', { runsOn: Compute.existingCluster(`id-${from.catalog}`) }),
  'a default': ({ job }, from) => Defaults.of(job).add({ job: { description: `for ${from.catalog}` } }),
  'an override': ({ job }, from) => job.addOverride('description', `for ${from.catalog}`),
  'an adjustment': ({ job }, from) =>
    job.adjust((context) => void Object.assign(context.job, { description: `${from.catalog}` })),
};

test.each(Object.entries(USES))("%s is reported if it is another bundle's, and only then", (_, use) => {
  const [theirs, ours] = twins();
  use(theirs, theirs);
  use(ours, theirs);
  expect(ours.bundle.validate()).toMatchObject([
    {
      rule: 'foreign-reference',
      severity: 'error',
      message: expect.stringContaining("'theirs'"),
      location: { file: expect.stringContaining('test/') },
    },
  ]);
  expect(theirs.bundle.validate()).toEqual([]);
  expect(JSON.stringify(theirs.bundle.render())).not.toContain('ofbundle');
});

test('strings that are made for both bundles before either uses them are fine', () => {
  const both = twins();
  const tables = both.map(({ catalog }) => `${catalog}.raw.orders`);
  for (const index of [1, 0]) for (const job of [both[index].job, both[index].other]) passing(job, tables[index]);
  expect(both.flatMap(({ bundle }) => bundle.validate())).toEqual([]);
});

test('a reference that is typed by hand, or made with Ref.to, is fine', () => {
  const [theirs, ours] = twins();
  passing(theirs.job, `${theirs.catalog}.a`);
  passing(ours.job, '${var.catalog}.b');
  passing(ours.other, `${Ref.to('var.catalog')}.a`);
  expect(`only logged: ${theirs.catalog}`).toContain('${var.catalog');
  notebook(ours.job, 'later', { description: '${var.catalog}' });
  expect(ours.bundle.validate()).toEqual([]);
});

test('one string that both bundles use is an error in the other, and is written plainly once that is acknowledged', () => {
  const [theirs, ours] = twins();
  const table = `${theirs.catalog}.raw.orders`;
  passing(theirs.job, table);
  const task = passing(ours.job, table);
  expect(ours.bundle.validate()).toMatchObject([{ rule: 'foreign-reference', severity: 'error' }]);
  acknowledge(task, 'foreign-reference', 'each team has its own');
  expect(ours.bundle.render()['databricks.yml']).toContain('value: ${var.catalog}.raw.orders');
});

test('two bundles of one name are told apart', () => {
  const [[first], [second]] = [twins(), twins()];
  passing(second.job, `${first.catalog}`);
  expect(second.bundle.validate()).toMatchObject([{ rule: 'foreign-reference' }]);
});

test('what an app makes of the text of a reference is what it would make of the text typed by hand', () => {
  const build = (textOf) => {
    const [{ bundle, catalog }] = twins();
    const text = textOf(catalog);
    const id = `t${text.replace(/\W/g, '_')}x`;
    const job = new Job(bundle, id, { tags: { [text]: text }, description: encodeURIComponent(text) });
    const runsOn = Compute.jobCluster(id, { sparkVersion: '16.4.x-scala2.12', nodeTypeId: 'n', numWorkers: 1 });
    notebook(job, 'a', { key: id.toUpperCase(), runsOn, baseParameters: { json: JSON.stringify({ text }) } });
    new Variable(bundle, 'v', { key: id, default: text });
    job.addOverride(['tags', `${text}-2`], text);
    job.adjust((context) => {
      if (context.job.tags[textOf(catalog)] === textOf(catalog)) context.job.name = 'found';
    });
    bundle.addFile(`${id}.yml`, `name: ${text}\n`);
    return bundle.render();
  };
  const typed = build(() => '${var.catalog}');
  expect(typed['databricks.yml']).toContain('name: found');
  expect(build(String)).toEqual(typed);
});

test('one function that builds each bundle from a string of its own is fine', () => {
  const both = twins();
  for (const { job, other, catalog } of both) {
    const prefix = `${catalog}`;
    passing(job, `${prefix}.a`);
    passing(other, `${prefix}.b`);
    expect(`built with ${catalog}`).toContain('var.catalog');
  }
  expect(both.flatMap(({ bundle }) => bundle.validate())).toEqual([]);
});

test('the command follows a string from one module to another, and across an await', async () => {
  const root = folder({
    'a.ts': `import { Bundle, Variable } from 'lakeflow-cdk';
export const a = new Bundle('a', { outdir: 'a' });
export const table = \`\${new Variable(a, 'catalog', { default: 'a' })}.raw.orders\`;`,
    'bundle.ts': `import { Bundle, Job, NotebookTask, Variable } from 'lakeflow-cdk';
import { a, table } from './a';
await new Promise((done) => setTimeout(done, 1));
const b = new Bundle('b', { outdir: 'b' });
new Variable(b, 'catalog', { default: 'b' });
new NotebookTask(new Job(b, 'j'), 't', { notebookPath: '/n', baseParameters: { table } });
export default [a, b];`,
  });
  expect(await run(root, ['synth'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('foreign-reference at b/j/t (bundle.ts:6)'),
  });
});
