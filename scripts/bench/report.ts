// Times the report's page in Chromium. Each figure ends when the browser has drawn the answer.
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';

/** The size of a page in MB, and the milliseconds that it takes to open, to search and to change the view. */
export type PageFigures = Record<'size' | 'open' | 'search' | 'flow' | 'week', number>;

/** Runs some code in the page, and gives the page's clock before it and after the next frame. */
function drawn(page: Page, code: string): Promise<[start: number, end: number]> {
  return page.evaluate(`(async () => {
    const start = performance.now();
    ${code};
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return [start, performance.now()];
  })()`);
}

async function timeOf(page: Page, code: string, shows: string): Promise<number> {
  const [start, end] = await drawn(page, code);
  const text = await page.innerText('main');
  if (!text.includes(shows)) throw new Error(`the page does not show '${shows}': ${text.slice(0, 200)}`);
  return end - start;
}

/** Opens a report of `jobs` jobs, and searches for the one with this key. */
export async function measurePage(browser: Browser, file: string, jobs: number, key: string): Promise<PageFigures> {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const [, open] = await drawn(page, '');
  const type = `const box = document.querySelector('input'); box.value = '${key}'; box.dispatchEvent(new Event('input'))`;
  const show = (view: string): string =>
    `location.hash = 'view=${view}'; await new Promise((done) => addEventListener('hashchange', done))`;
  const search = await timeOf(page, type, `1 of ${jobs.toLocaleString('en-US')} jobs`);
  const flow = await timeOf(page, show('flow'), `${jobs.toLocaleString('en-US')} jobs`);
  const week = await timeOf(page, show('week'), 'starts from');
  await page.close();
  return { size: statSync(file).size / 1e6, open, search, flow, week };
}
