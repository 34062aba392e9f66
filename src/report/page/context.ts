import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Overview } from '../../analysis/overview/overview';
import type { Route } from './route';
import type { PageTarget } from './target';

/** What every view is drawn from. */
export interface Page {
  readonly overview: Overview;
  readonly target: PageTarget;
  readonly route: Route;
  /** The time zone that times are shown in. */
  readonly zone: string;
  /** Text that is the same while the reader stays in one view of one thing. */
  readonly place: string;
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext) as Page;
