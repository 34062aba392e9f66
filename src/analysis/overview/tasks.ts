import { asList, asMap, fingerprint, get, type JsonMap } from '../../base/json';
import { locationOf } from '../../base/site';
import { innerTask, kindsOf, takesCompute } from '../../model/jobs';
import { originOf } from '../../model/origins';
import type * as model from '../../schema/generated/model';
import { dependencyLabel, describeTask, startedBy } from '../graph/task-graph';
import { companionOfUnit, type JobUnit } from '../project/project-target';
import type { TaskOverview } from './overview';

/** The fields of a task type that say what it runs. */
const CODE_FIELDS = ['notebook_path', 'python_file', 'main_class_name', 'project_directory'];

const settingsOf = (task: model.Task): JsonMap => asMap(get(task, kindsOf(task)[0] ?? ''));

function codeOf(task: model.Task): string | undefined {
  const settings = settingsOf(task);
  if (task.python_wheel_task) return `${settings.package_name} ${settings.entry_point}`;
  const code = [...CODE_FIELDS.map((field) => settings[field]), task.sql_task?.file?.path].find(Boolean);
  return code === undefined ? undefined : String(code);
}

function computeOf(task: model.Task): string | undefined {
  const { warehouse_id: warehouse } = settingsOf(task);
  if (task.job_cluster_key) return `job cluster ${task.job_cluster_key}`;
  if (task.existing_cluster_id) return `existing cluster ${task.existing_cluster_id}`;
  if (task.new_cluster) return 'a cluster of its own';
  if (task.environment_key) return `serverless, environment ${task.environment_key}`;
  if (warehouse) return `SQL warehouse ${warehouse}`;
  return takesCompute(task, kindsOf(task)[0]) ? 'serverless' : undefined;
}

/** Text that is the same for jobs that run the same code, whatever they pass to it. */
export function codeFingerprint(unit: JobUnit): string {
  if (companionOfUnit(unit) !== undefined) return 'companion';
  const codes = asList(unit.resource.tasks)
    .map(innerTask)
    .map(
      (task) => codeOf(task) ?? (task.condition_task ? '' : (startedBy(task)?.label ?? fingerprint(settingsOf(task)))),
    );
  return [...new Set(codes)].sort().join();
}

/** The tasks of a job. `linked` is the same job in its `joined` project, which knows what a lookup finds. */
export function tasksOverview(job: model.Job, linked: model.Job): TaskOverview[] {
  return asList(job.tasks).flatMap((task, index) => {
    if (typeof task !== 'object') return [];
    return {
      key: String(task.task_key ?? '(no key)'),
      kind: describeTask(innerTask(asList(linked.tasks)[index])),
      code: codeOf(innerTask(task)),
      compute: computeOf(innerTask(task)),
      isCondition: task.condition_task !== undefined,
      inputs: task.for_each_task && String(task.for_each_task.inputs),
      after: asList(task.depends_on).map((one) => ({
        key: String(one.task_key ?? '(no key)'),
        label: dependencyLabel(task, one),
      })),
      location: locationOf(originOf(task)?.site),
      settings: asMap(task),
    };
  });
}
