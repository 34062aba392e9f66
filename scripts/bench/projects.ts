// Projects whose jobs form chains through tables. What each job writes is read from one notebook.
type Folder = Record<string, string>;

const NOTEBOOK = `# Databricks notebook source
source, target = dbutils.widgets.get("source"), dbutils.widgets.get("target")
spark.table(source).write.mode("append").saveAsTable(target)
`;
const CONFIG = 'version: 1\ntargets: { default: { fileEvents: true } }\nexternal: [shop.chain.t0]\n';

const range = (from: number, count: number): number[] => Array.from({ length: count }, (_, index) => from + index);

const job = (index: number): string => `    step_${index}:
      name: step_${index}
      trigger:
        table_update:
          table_names: [shop.chain.t${index}]
      tasks:
        - task_key: copy
          notebook_task:
            notebook_path: ./copy.py
            base_parameters: { source: shop.chain.t${index}, target: shop.chain.t${index + 1} }
`;

const yaml = (name: string, jobs: readonly string[]): string =>
  `bundle: { name: ${name} }\nresources:\n  jobs:\n${jobs.join('')}`;

/** One bundle with a chain. A `cut` one lacks the first job. */
export function chainOf(count: number, shape?: 'cut'): Folder {
  const jobs = range(0, count).map((index) => job(index));
  return {
    'lakeflow-cdk.yml': CONFIG,
    'copy.py': NOTEBOOK,
    'databricks.yml': yaml('chain', jobs.slice(shape === 'cut' ? 1 : 0)),
  };
}

/** How a chain is timed: what starts it, how long each job takes, and how many of its tables have a deadline. */
interface ChainTimes {
  readonly cron: string;
  readonly takes: string;
  readonly deadlines: number;
}

/** A chain whose first job has a schedule. Its deadlines are spread over it, and all are met. */
export function timedChainOf(count: number, { cron, takes, deadlines }: ChainTimes): Folder {
  const schedule = `schedule: { quartz_cron_expression: "${cron}", timezone_id: Europe/Warsaw }\n`;
  const jobs = range(0, count).map((index) => `    # lakeflow-cdk takes ${takes}\n${job(index)}`);
  const due = range(1, deadlines).map(
    (number) =>
      `  - { tables: [shop.chain.t${(number * count) / deadlines}], cron: "0 0 7 * * ?", timezone: Europe/Warsaw, maxAge: 6d }\n`,
  );
  return {
    'lakeflow-cdk.yml': `${CONFIG}deadlines:\n${due.join('')}`,
    'copy.py': NOTEBOOK,
    'databricks.yml': yaml('chain', jobs.with(0, jobs[0].replace(/trigger:.*\n.*\n.*\n/, schedule))),
  };
}

function fleet(bundles: number, make: (name: string, first: number) => Folder, jobs: number): Folder {
  const files = range(0, bundles).flatMap((index) =>
    Object.entries({ 'copy.py': NOTEBOOK, ...make(`team_${index}`, (index * jobs) / bundles) }).map(([path, text]) => [
      `teams/team_${index}/${path}`,
      text,
    ]),
  );
  return { 'lakeflow-cdk.yml': CONFIG, ...Object.fromEntries(files) };
}

/** One chain of `jobs` jobs, cut into bundles of hand-written YAML. */
export function fleetOfYaml(bundles: number, jobs: number): Folder {
  return fleet(
    bundles,
    (name, first) => ({
      'databricks.yml': yaml(
        name,
        range(first, jobs / bundles).map((index) => job(index)),
      ),
    }),
    jobs,
  );
}

const SHARED = `import { Bundle, Job, NotebookTask, TableUpdateTrigger } from 'lakeflow-cdk';

export function team(name: string, first: number, count: number): Bundle {
  const bundle = new Bundle(name);
  for (let index = first; index < first + count; index++) {
    const job = new Job(bundle, 'step_' + index);
    const [source, target] = [index, index + 1].map((number) => 'shop.chain.t' + number);
    new TableUpdateTrigger(job, 'source', { tableNames: [source] });
    new NotebookTask(job, 'copy', { notebookPath: './copy.py', baseParameters: { source, target } });
  }
  return bundle;
}
`;

/** The same as apps, which share a module. */
export function fleetOfApps(bundles: number, jobs: number): Folder {
  const app = (name: string, first: number): Folder => ({
    'bundle.ts': `import { team } from '../../shared';\nexport default team('${name}', ${first}, ${jobs / bundles});\n`,
  });
  return { 'shared.ts': SHARED, ...fleet(bundles, app, jobs) };
}
