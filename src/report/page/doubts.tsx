import type { JSX } from 'preact';
import type { FlowNode } from '../../analysis/overview/overview';
import { groupBy } from '../../base/json';
import { Few, List } from './lists';
import { Place } from './widgets';
import { sentence } from './words';

/** Why some writes of a job or pipeline are unknown. Tasks with the same reason share a line. */
export function Doubts({ doubts }: Required<Pick<FlowNode, 'doubts'>>): JSX.Element {
  const alike = groupBy(doubts, ({ reason, location }) => JSON.stringify([reason, location]));
  return (
    <List name="doubts" items={[...alike.values()]} step={4}>
      {(some) => {
        const [{ reason, location }, tasks] = [some[0], some.flatMap(({ task }) => task ?? [])];
        return (
          <>
            <Few name={`doubt ${reason} ${tasks[0]}`} items={tasks} />
            {tasks.length ? `: ${reason}` : sentence(reason)} <Place at={location} />
          </>
        );
      }}
    </List>
  );
}
