import { get, type JsonMap } from '../../../base/json';
import { listed } from '../../../base/wording';
import { checkedTables } from '../../../model/freshness';
import { tasksOf } from '../../../model/jobs';
import type * as model from '../../../schema/generated/model';
import { idleTasksOf } from '../../lineage/idle-tasks';
import { toldOfFailure, toldOfPipeline } from '../../lineage/impact/alarms';
import { type Effect, SCHEDULED } from '../effect';

function liveTasks(job: model.Job): model.Task[] {
  const idle = idleTasksOf(job, {});
  return tasksOf(job).flatMap(({ task, loop }) => (idle.has(loop ?? task) ? [] : task));
}

function lostChecks(before: model.Job, after: model.Job, isCheck: (task: model.Task) => boolean): Effect[] {
  const checks = liveTasks(before).filter(isCheck);
  const tasks = checks.length ? liveTasks(after) : [];
  const stillChecked = new Set(tasks.flatMap(checkedTables));
  // A check that stays, with as many tables as it had, has only been told their new names.
  const stays = (check: model.Task): boolean =>
    tasks.some((task) => task.task_key === check.task_key && checkedTables(task).length >= checkedTables(check).length);
  const tables = new Set(checks.flatMap((check) => (stays(check) ? [] : checkedTables(check))));
  const lost = [...tables].filter((table) => !stillChecked.has(table));
  const text = `no longer checks the freshness of ${listed(lost, 'and', 3)}, so it succeeds on stale data`;
  return lost.length ? [{ kind: 'freshness-check-removed', text }] : [];
}

function lostNotification(before: readonly string[], after: readonly string[]): Effect[] {
  const [was, now] = [before, after].map((recipients) => [...new Set(recipients)].filter(Boolean));
  if (!was.length || now.length) return [];
  const text = `loses its last failure notification, which went to ${listed(was, 'and', 3)}`;
  return [{ kind: 'last-notification-removed', text }];
}

/** How a resource other than a job stops telling anyone that something is wrong. */
export function diffOtherAlarms(section: string, before: JsonMap, after: JsonMap): Effect[] {
  if (section === 'pipelines') return lostNotification(toldOfPipeline(before), toldOfPipeline(after));
  const isLive = ({ schedule }: JsonMap): boolean =>
    schedule !== undefined && get(schedule, 'pause_status') !== 'PAUSED';
  const isStopped = SCHEDULED.includes(section) && isLive(before) && !isLive(after);
  return isStopped ? [{ kind: 'paused', text: 'no longer runs on its schedule' }] : [];
}

/** How a job stops telling anyone that something is wrong. `isCheck` knows the freshness checks of the earlier side. */
export function diffAlarms(before: model.Job, after: model.Job, isCheck: (task: model.Task) => boolean): Effect[] {
  const [was, now] = [before, after].map((job) => [job, ...liveTasks(job)].flatMap(toldOfFailure));
  return [...lostChecks(before, after, isCheck), ...lostNotification(was, now)];
}
