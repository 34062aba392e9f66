import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Overview } from '../../analysis/overview/overview';
import { listed } from '../../base/wording';
import { ChangesView } from './changes-view';
import { PageContext } from './context';
import { FindingsView } from './findings-view';
import { FlowView } from './flow/flow-view';
import { Header, titleOf } from './header';
import { JobView } from './job/job-view';
import { JobsView } from './job/jobs-view';
import { hrefOf, useRoute } from './route';
import { targetOf } from './target';
import { ZONES } from './times';
import { WeekView } from './week/week-view';
import { Empty } from './widgets';
import { sentence } from './words';

const VIEWS = new Map<string, () => JSX.Element>([
  ['jobs', JobsView],
  ['job', JobView],
  ['flow', FlowView],
  ['week', WeekView],
  ['findings', FindingsView],
  ['changes', ChangesView],
]);

function Lost({ what }: { what: string }): JSX.Element {
  return (
    <Empty>
      This report has no {what}. <a href={hrefOf({ view: 'jobs' })}>See its jobs.</a>
    </Empty>
  );
}

export function App({ overview }: { overview: Overview }): JSX.Element {
  const route = useRoute();
  const view = route.view ?? 'jobs';
  const chosen = overview.targets.find(({ name }) => name === (route.target ?? name));
  const target = targetOf(chosen ?? overview.targets[0]);
  const zone = ZONES.find((one) => one === route.zone) ?? ZONES[0];
  const View = VIEWS.get(view);
  const main = useRef<HTMLElement>(null);
  const place = JSON.stringify([view, route.job, route.node, route.fleet, route.part, view === 'flow' && route.bundle]);
  const shown = useRef(place);

  useEffect(() => {
    document.title = `${route.job ?? sentence(view || 'jobs')} · ${target.name} · ${titleOf(overview)}`;
  });
  // The link that was followed is gone, so the keyboard starts again in the new view. Back returns to where the reader was.
  useEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, history.state?.scrollY ?? 0);
  }, [place]);

  return (
    <PageContext.Provider value={{ overview, target, route, zone }}>
      <Header view={view} />
      <main ref={main} tabIndex={-1}>
        {target.withheld.length > 0 && (
          <p class="notice">
            This report has no value for {listed(target.withheld)}, since one that comes from outside the files, or goes
            into an environment variable, may be secret. Times, links and changes that rest on it are missing.
          </p>
        )}
        {target.hasGaps && (
          <p class="notice">
            Some bundle cannot be loaded whole, or defines resources in Python, so jobs and links may be missing.
          </p>
        )}
        {!chosen && <Lost what={`target “${route.target}”`} />}
        {chosen && (View ? <View key={place} /> : <Lost what={`view “${view}”`} />)}
      </main>
      <footer>
        Made by lakeflow-cdk from the project's files. It shows what they would deploy, not what a workspace has.
      </footer>
    </PageContext.Provider>
  );
}
