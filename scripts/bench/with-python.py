"""The workload of workload.js in the databricks-bundles package, written as JSON."""

import json
import os
import resource

from databricks.bundles import jobs
from databricks.bundles.core import Resources

STEPS = ["extract", "transform", "load"]

resources = Resources()
for index in range(int(os.environ["BENCH_JOBS"])):
    team = f"team_{index % 10}"
    parameters = {"table": f"table_{index}", "mode": "append"}
    tasks = [
        jobs.Task(
            task_key=step,
            depends_on=[jobs.TaskDependency(task_key=key) for key in STEPS[:position][-1:]],
            notebook_task=jobs.NotebookTask(notebook_path=f"/Workspace/etl/{step}", base_parameters=parameters),
        )
        for position, step in enumerate(STEPS)
    ]
    job = jobs.Job(
        name=f"job_{index}",
        tags={"team": team, "tier": "gold"},
        email_notifications=jobs.JobEmailNotifications(on_failure=[f"{team}@example.com"]),
        schedule=jobs.CronSchedule(quartz_cron_expression=f"0 {index % 60} {index % 24} * * ?", timezone_id="UTC"),
        tasks=tasks,
    )
    resources.add_job(f"job_{index}", job)

with open("bundle.json", "w", encoding="utf-8") as output:
    json.dump({key: job.as_dict() for key, job in resources.jobs.items()}, output)
with open(os.environ["BENCH_PEAK"], "w", encoding="utf-8") as output:
    output.write(str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
