import type { JSX } from 'preact';
import type { JobOverview, TaskOverview } from '../../../analysis/overview/overview';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { type Box, Diagram } from '../diagram';
import type { Arrow } from '../layout';
import { List } from '../lists';
import { hrefWith } from '../route';
import { Empty, Place } from '../widgets';
import { withoutImplied } from './implied-arrows';
import { rowsOf, Settings } from './settings';

/** The layout of a larger graph takes seconds, and shows little. */
const MOST = { tasks: 200, arrows: 500 };
/** Beyond this many arrows, those that others imply are left out. They are the long ones, which take the time. */
const ALL_ARROWS = 60;

function boxOf({ key, kind, isCondition, inputs, settings }: TaskOverview): Box {
  const caption = isCondition ? `if ${kind}` : inputs === undefined ? kind : `${kind}, for each of ${inputs}`;
  return {
    id: key,
    kind: isCondition ? 'condition' : 'job',
    caption: settings.disabled === true ? `${caption} (disabled)` : caption,
    label: key,
    signs: [],
    isStack: inputs !== undefined,
    href: hrefWith({ task: key }),
  };
}

function TaskGraph({ tasks, chosen }: { tasks: readonly TaskOverview[]; chosen: string }): JSX.Element {
  const all = tasks.flatMap(({ key: to, after }) => after.map(({ key, label }): Arrow => ({ from: key, to, label })));
  const boxes = new Map(tasks.map((task) => [task.key, boxOf(task)]));
  for (const { from: id } of all)
    if (!boxes.has(id)) boxes.set(id, { id, kind: 'gone alarming', caption: 'missing task', label: id, signs: [] });
  const arrows = all.length > ALL_ARROWS && tasks.length <= MOST.tasks ? withoutImplied(all) : all;
  if (tasks.length <= MOST.tasks && arrows.length <= MOST.arrows) {
    return (
      <div>
        <Diagram title="The tasks" boxes={[...boxes.values()]} arrows={arrows} chosen={chosen} />
        {arrows.length < all.length && (
          <p class="about">Arrows that others imply are left out. A task lists all that it depends on.</p>
        )}
      </div>
    );
  }
  return (
    <div class="card">
      <p class="about">With {counted(tasks.length, 'task')}, the graph is too large to draw.</p>
      <List name="tasks" items={tasks} look="chips" step={100}>
        {({ key }) => <a href={hrefWith({ task: key })}>{key}</a>}
      </List>
    </div>
  );
}

function TaskPanel({ task }: { task: TaskOverview }): JSX.Element {
  const { task_key, ...settings } = task.settings;
  return (
    <aside class="card">
      <p class="about">Task{task.compute && ` on ${task.compute}`}</p>
      <h3>{task.key}</h3>
      <Place at={task.location} />
      <Settings name={`task ${task.key}`} rows={rowsOf(settings)} />
    </aside>
  );
}

export function Tasks({ job: { tasks } }: { job: JobOverview }): JSX.Element {
  const { route } = usePage();
  if (!tasks.length) return <Empty>It has no task that can be seen before the deploy.</Empty>;
  const chosen = tasks.find(({ key }) => key === route.task) ?? tasks.find(({ after }) => !after.length) ?? tasks[0];
  return (
    <div class="split">
      <TaskPanel task={chosen} />
      <TaskGraph tasks={tasks} chosen={chosen.key} />
    </div>
  );
}
