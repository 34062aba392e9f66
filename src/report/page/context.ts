import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { JobOverview, Overview } from '../../analysis/overview/overview';
import { hrefTo, type Route } from './route';
import type { PageTarget } from './target';

/** What every view is drawn from. */
export interface Page {
  readonly overview: Overview;
  readonly target: PageTarget;
  readonly route: Route;
  /** The time zone that times are shown in. */
  readonly zone: string;
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext) as Page;

/** What a link calls a job. Unlike its id, that is the same in every target. */
export function jobAddress({ bundles }: Overview, { bundle, key }: JobOverview): string {
  return bundles.length > 1 ? `${bundle}/${key}` : key;
}

export const jobHref = (overview: Overview, job: JobOverview): string =>
  hrefTo({ view: 'job', job: jobAddress(overview, job) });
