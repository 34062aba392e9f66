// Inputs on which a careless lookup takes quadratic time, or a simulation exponential time. Each is a folder of files.
type Folder = Record<string, string>;

const each = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const job = (index: number, ...tasks: string[]): string =>
  `    load_${index}_orders:\n      tasks:\n${tasks.map((task, position) => `        - { task_key: t${position}, ${task} }\n`).join('')}`;
const bundle = (jobs: string[], more = ''): Folder => ({
  'databricks.yml': `bundle: { name: b }\n${more}resources:\n  jobs:\n${jobs.join('')}`,
});
const notebook = (path: string): string => `notebook_task: { notebook_path: "${path}" }`;
const runs = (key: string): string => `run_job_task: { job_id: "\${resources.jobs.${key}.id}" }`;

/** Bundles with `count` mistakes or acknowledgements, and the exit status of `validate` on them. */
export const GROWTH: Readonly<Record<string, { readonly status: number; readonly files: (count: number) => Folder }>> =
  {
    'misspelt paths': {
      status: 1,
      files: (count) => ({
        ...Object.fromEntries(
          each(count, (index) => [`src/load_${index}_orders.py`, '# Databricks notebook source\n']),
        ),
        ...bundle(each(count, (index) => job(index, notebook(`./src/laod_${index}_orders.py`)))),
      }),
    },
    'misspelt variables': {
      status: 1,
      files: (count) =>
        bundle(
          each(count, (index) => job(index, notebook(`/\${var.laod_${index}_path}`))),
          `variables:\n${each(count, (index) => `  load_${index}_path: { default: a }\n`).join('')}`,
        ),
    },
    'misspelt job references': {
      status: 1,
      files: (count) => bundle(each(count, (index) => job(index, runs(`laod_${index}_orders`)))),
    },
    acknowledgements: {
      status: 0,
      files: (count) =>
        bundle(
          each(
            count,
            (index) => `    # lakeflow-cdk acknowledge missing-file: built later\n${job(index, notebook('./a.py'))}`,
          ),
        ),
    },
  };

/** Jobs that each run the one before, so that the new key of each only shows once the last has been found. */
export function callChainOf(count: number, prefix: string): Folder {
  const task = (index: number): string => (index ? runs(`${prefix}_${index - 1}_orders`) : notebook('/a'));
  return bundle(each(count, (index) => job(index, task(index)).replace('load', prefix)));
}

/** 26 jobs, of which the first has a schedule and each runs the next twice. */
export const DOUBLING: Folder = bundle(
  each(26, (index) => {
    const next = runs(`load_${index + 1}_orders`);
    const schedule = index ? '' : '      schedule: { quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC }\n';
    return `${index < 25 ? job(index, next, next) : job(index, notebook('/a'))}${schedule}`;
  }),
);
