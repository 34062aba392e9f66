import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Overview } from '../../analysis/overview/overview';
import { counted, listed, withCommas } from '../../base/wording';
import { usePage } from './context';
import { choose, hrefTo, replace } from './route';
import { zonesWith } from './times';
import { Choice } from './widgets';
import { sentence } from './words';

export const titleOf = ({ bundles }: Overview): string =>
  bundles.length > 3 ? counted(bundles.length, 'bundle') : listed(bundles);

const THEMES = ['system', 'light', 'dark'];

function Theme(): JSX.Element {
  const { route } = usePage();
  const theme = THEMES.find((one) => one === route.theme) ?? 'system';
  useEffect(() => {
    document.documentElement.style.colorScheme = theme === 'system' ? '' : theme;
  }, [theme]);
  return <Choice label="Theme" value={theme} options={THEMES} onChange={(name) => replace({ theme: name })} />;
}

function Tab(props: { name: string; view: string; count?: number; isBad?: boolean }): JSX.Element {
  const { name, view, count, isBad } = props;
  return (
    <a href={hrefTo({ view: name })} aria-current={view === name ? 'page' : undefined}>
      {sentence(name)} {count ? <span class={`count ${isBad ? 'bad' : ''}`}>{withCommas(count)}</span> : null}
    </a>
  );
}

export function Header({ view }: { view: string }): JSX.Element {
  const { overview, target, zone } = usePage();
  const { jobs, tables, deadlines, findings, changes } = target;
  const targets = overview.targets.map(({ name }) => name);
  return (
    <header>
      <div class="top">
        <p class="project">{titleOf(overview)}</p>
        <div class="choices">
          <Choice label="Target" value={target.name} options={targets} onChange={(name) => choose('target', name)} />
          <Choice
            label="Time zone"
            value={zone}
            options={zonesWith(zone)}
            onChange={(name) => replace({ zone: name })}
          />
          <Theme />
        </div>
      </div>
      <nav aria-label="Views">
        <Tab name="jobs" view={view === 'job' ? 'jobs' : view} count={jobs.length} />
        <Tab name="tables" view={view === 'table' ? 'tables' : view} count={tables.length} />
        <Tab name="flow" view={view} />
        <Tab name="week" view={view} />
        <Tab name="deadlines" view={view} count={deadlines.length} isBad={deadlines[0]?.verdict === 'missed'} />
        <Tab
          name="findings"
          view={view}
          count={findings.length}
          isBad={findings.some((one) => one.severity === 'error')}
        />
        {overview.revision !== undefined && (
          <Tab name="changes" view={view} count={changes.length} isBad={changes.some(({ danger }) => danger)} />
        )}
      </nav>
    </header>
  );
}
