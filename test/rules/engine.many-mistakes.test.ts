import { check, NOTEBOOK } from '../support';
import { job, jobs, many, nb, root, runs, uses } from './cases/builders';

const COUNT = 300;
const name = (index) => `load_${index}_orders`;
/** A slip at the start, in the middle and at the end. */
const slip = (index) => [`laod_${index}_orders`, `load_${index}_odrers`, `load_${index}_order`][index % 3];
const each = (make) => Object.fromEntries(many(COUNT, make));

test.each([
  [
    'files',
    '.py',
    {
      ...each((i) => [`src/${name(i)}.py`, NOTEBOOK]),
      'databricks.yml': job({
        tasks: many(COUNT, (i) => ({ task_key: `t${i}`, notebook_task: { notebook_path: `./src/${slip(i)}.py` } })),
      }),
    },
  ],
  [
    'variables',
    '',
    job(
      { tasks: many(COUNT, (i) => uses(`\${var.${slip(i)}}`, `t${i}`)) },
      { variables: each((i) => [name(i), { default: 'x' }]) },
    ),
  ],
  ['jobs', '', jobs(each((i) => [name(i), runs(slip(i))]))],
  [
    'tasks',
    '',
    job({ tasks: many(COUNT, (i) => [nb(name(i)), nb(`t${i}`, { depends_on: [{ task_key: slip(i) }] })]).flat() }),
  ],
])('among hundreds of %s, each slip is offered the name that was meant', (_, ending, input) => {
  expect(check(input).map(({ hint }) => hint)).toEqual(many(COUNT, (i) => `did you mean '${name(i)}${ending}'?`));
});

test('among hundreds of acknowledgements, each covers its own job and no other', () => {
  const entry = (index) =>
    `${index % 100 ? '    # lakeflow-cdk acknowledge job-without-tasks: later\n' : ''}    j${index}:\n      name: j${index}\n`;
  const text = `bundle: ${JSON.stringify(root().bundle)}\nresources:\n  jobs:\n${many(COUNT, entry).join('')}`;
  expect(check(text).map(({ path }) => path)).toEqual([0, 100, 200].map((index) => `resources.jobs.j${index}`));
});
