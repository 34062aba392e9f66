import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Overview } from '../../analysis/overview/overview';
import { ChangesView } from './changes-view';
import { PageContext } from './context';
import { DeadlinesView } from './deadlines/deadlines-view';
import { FindingsView } from './findings-view';
import { FlowView } from './flow/flow-view';
import { Header, titleOf } from './header';
import { JobView } from './job/job-view';
import { JobsView } from './job/jobs-view';
import { Notices } from './notices';
import { hrefTo, useRoute, visit } from './route';
import { TableView } from './table/table-view';
import { TablesView } from './table/tables-view';
import { targetOf } from './target';
import { OWN_ZONE, usableZone } from './times';
import { WeekView } from './week/week-view';
import { Empty } from './widgets';
import { sentence } from './words';

const VIEWS = new Map<string, () => JSX.Element>([
  ['jobs', JobsView],
  ['job', JobView],
  ['tables', TablesView],
  ['table', TableView],
  ['flow', FlowView],
  ['week', WeekView],
  ['deadlines', DeadlinesView],
  ['findings', FindingsView],
  ['changes', ChangesView],
]);

export function App({ overview }: { overview: Overview }): JSX.Element {
  const route = useRoute({ view: 'jobs', target: overview.targets[0].name, zone: OWN_ZONE });
  const view = route.view ?? 'jobs';
  const chosen = overview.targets.find(({ name }) => name === route.target);
  const target = targetOf(chosen ?? overview.targets[0]);
  const View = VIEWS.get(view);
  const main = useRef<HTMLElement>(null);
  const place = JSON.stringify([view, route.job, route.node, route.fleet, route.part, view === 'flow' && route.bundle]);
  const [shown, first] = [useRef(place), useRef(route)];

  useEffect(() => {
    document.title = `${route.job ?? route.node ?? sentence(view)} · ${target.name} · ${titleOf(overview)}`;
  });
  // The link that was followed is gone, so the keyboard starts again in the new view. Back returns to where the reader was.
  useEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, visit().scrollY ?? 0);
  }, [place]);
  // A link may also go within a view, as one that clears a search does.
  useEffect(() => {
    if (route !== first.current && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
  }, [route]);

  const lost = (
    <Empty>
      This report has no {chosen ? `view “${view}”` : `target “${route.target}”`}.{' '}
      <a href={hrefTo({ view: 'jobs', target: target.name })}>See its jobs.</a>
    </Empty>
  );
  return (
    <PageContext.Provider value={{ overview, target, route, zone: usableZone(route.zone), place }}>
      <Header view={view} />
      <main ref={main} tabIndex={-1}>
        <Notices />
        {chosen && View ? <View key={place} /> : lost}
      </main>
      <footer>
        Made by lakeflow-cdk from the project's files. It shows what they would deploy, not what a workspace has.
      </footer>
    </PageContext.Provider>
  );
}
