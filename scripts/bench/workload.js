// The work that every program does: N jobs, each with three chained tasks, tags, an e-mail address and a schedule.
// With BENCH_SHAPES=distinct, each job names its tag and its parameter differently, so no two have the same shape.
const STEPS = ['extract', 'transform', 'load'];

const suffix = (index) => (process.env.BENCH_SHAPES === 'distinct' ? `_${index}` : '');

/** The facts about each job. */
const facts = () =>
  Array.from({ length: Number(process.env.BENCH_JOBS) }, (_, index) => ({
    key: `job_${index}`,
    team: `team_${index % 10}`,
    tags: { team: `team_${index % 10}`, [`tier${suffix(index)}`]: 'gold' },
    parameters: { [`table${suffix(index)}`]: `table_${index}`, mode: 'append' },
    cron: `0 ${index % 60} ${index % 24} * * ?`,
  }));

/** One job as `databricks.yml` has it. */
const plainJob = ({ key, team, tags, parameters, cron }) => ({
  name: key,
  tags,
  email_notifications: { on_failure: [`${team}@example.com`] },
  schedule: { quartz_cron_expression: cron, timezone_id: 'UTC' },
  tasks: STEPS.map((step, position) => ({
    task_key: step,
    depends_on: position ? [{ task_key: STEPS[position - 1] }] : undefined,
    notebook_task: { notebook_path: `/Workspace/etl/${step}`, base_parameters: { ...parameters } },
  })),
});

module.exports = { STEPS, facts, plainJob };
