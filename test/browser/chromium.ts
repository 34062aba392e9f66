import { pathToFileURL } from 'node:url';
import { CHROMIUM, launch } from '../../scripts/browsers';

export const PHONE = { viewport: { width: 390, height: 700 } };

export let page;
let browser;
let problems;

/** A group of tests that drive the page. Whatever it logs, throws or requests fails the test. */
export function inChromium(title, tests) {
  if (!CHROMIUM) process.stderr.write(`Skipped ${title}: no Chromium is in CHROMIUM or on the PATH.\n`);
  (CHROMIUM ? describe : describe.skip)(`${title}, in Chromium`, () => {
    beforeAll(async () => {
      browser = await launch();
    });
    afterAll(() => browser.close());
    beforeEach(() => {
      problems = [];
    });
    afterEach(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    tests();
  });
}

/** Opens a report on Monday 4 January 2027, at noon in UTC. */
export async function open(file, hash = '', options = {}) {
  await page?.close();
  const url = pathToFileURL(file).href;
  page = await browser.newPage({ timezoneId: 'UTC', viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('dialog', (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => request.url().split('#')[0] === url || problems.push(request.url()));
  await page.clock.setFixedTime('2027-01-04T12:00Z');
  await page.goto(`${url}#${hash}`);
}

/** Waits until the page has drawn what was last done. */
export const drawn = () =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)))),
  );

/** The texts of what a selector finds. */
export async function texts(selector) {
  await drawn();
  return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

export const rows = () => texts('.jobs tbody th > a');
export const choose = (name, value) => page.getByRole('combobox', { name }).selectOption(value);

export async function click(name, within = 'body') {
  await drawn();
  await page.locator(within).getByRole('link', { name }).first().click();
}
