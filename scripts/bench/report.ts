// Times the report's page in Chromium. Each figure ends when the browser has drawn the answer.
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { CHROMIUM, launch } from '../browsers';

export type Goal = [name: string, measured: number, most: number];

/** The size of a page in MB, and the milliseconds that it takes to open, to search and to change the view. */
const FIGURES = ['size', 'open', 'search', 'flow', 'week'] as const;
type PageFigures = Record<(typeof FIGURES)[number], number>;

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

/** Opens a report of 5,000 jobs, and searches for the last. */
async function measurePage(browser: Browser, file: string): Promise<PageFigures> {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const [, open] = await drawn(page, '');
  const type = `const box = document.querySelector('input'); box.value = '_4999'; box.dispatchEvent(new Event('input'))`;
  const show = (view: string): string =>
    `location.hash = 'view=${view}'; await new Promise((done) => addEventListener('hashchange', done))`;
  const search = await timeOf(page, type, '1 of 5,000 jobs');
  const flow = await timeOf(page, show('flow'), '5,000 jobs');
  const week = await timeOf(page, show('week'), 'starts from');
  await page.close();
  return { size: statSync(file).size / 1e6, open, search, flow, week };
}

async function medianOf(browser: Browser, file: string, rounds: number): Promise<number[]> {
  const all: PageFigures[] = [];
  while (all.length < rounds) all.push(await measurePage(browser, file));
  return FIGURES.map((name) => all.map((one) => one[name]).sort((a, b) => a - b)[rounds >> 1]);
}

/** Prints the figures of some pages, each given by a name and a file, and gives the goals by the worst of each. */
export async function pageGoals(pages: readonly (readonly [string, string])[], rounds: number): Promise<Goal[]> {
  if (!CHROMIUM) console.log("\nSkipped the report's page: no Chromium is in CHROMIUM or on the PATH.");
  if (!CHROMIUM || !pages.length) return [];
  const browser = await launch();
  const rows: number[][] = [];
  console.log(
    `\n| Page, in Chromium ${browser.version().split('.')[0]} | MB | Open, ms | Search, ms | Flow, ms | Week, ms |`,
  );
  console.log('| --- | ---: | ---: | ---: | ---: | ---: |');
  try {
    for (const [name, file] of pages) {
      const row = await medianOf(browser, file, rounds);
      console.log(`| ${name} | ${row.map((figure, index) => figure.toFixed(index ? 0 : 1)).join(' | ')} |`);
      rows.push(row);
    }
  } finally {
    await browser.close();
  }
  const [size, open, search] = FIGURES.map((_, index) => Math.max(...rows.map((row) => row[index])));
  return [
    ['report of 5,000 jobs, MB', size, 10],
    ['opening it, ms', open, 2000],
    ['searching it, ms', search, 200],
  ];
}
