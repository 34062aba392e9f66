// The work that every program does: N jobs, each with three chained tasks, tags, an e-mail address and a schedule.
const STEPS = ['extract', 'transform', 'load'];

/** The facts about each job. */
const facts = () =>
  Array.from({ length: Number(process.env.BENCH_JOBS) }, (_, index) => ({
    key: `job_${index}`,
    team: `team_${index % 10}`,
    table: `table_${index}`,
    cron: `0 ${index % 60} ${index % 24} * * ?`,
  }));

/** One job as `databricks.yml` has it. */
const plainJob = ({ key, team, table, cron }) => ({
  name: key,
  tags: { team, tier: 'gold' },
  email_notifications: { on_failure: [`${team}@example.com`] },
  schedule: { quartz_cron_expression: cron, timezone_id: 'UTC' },
  tasks: STEPS.map((step, position) => ({
    task_key: step,
    depends_on: position ? [{ task_key: STEPS[position - 1] }] : undefined,
    notebook_task: { notebook_path: `/Workspace/etl/${step}`, base_parameters: { table, mode: 'append' } },
  })),
});

module.exports = { STEPS, facts, plainJob };
