import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { FIREFOX } from '../../scripts/browsers';
import { folder } from '../support';
import { bundle, DAILY, job } from '../support/project';
import { report } from '../support/report';
import { repository, VIEWS } from './repository';

if (!FIREFOX) process.stderr.write('Skipped the report in Firefox: none is in FIREFOX or on the PATH.\n');

(FIREFOX ? describe : describe.skip)('the report in Firefox', () => {
  let [browser, page, file, problems] = [];

  beforeAll(async () => {
    ({ file } = await report(repository(), ['--git', 'HEAD']));
    browser = await puppeteer.launch({ browser: 'firefox', executablePath: FIREFOX });
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    problems = [];
    page = await browser.newPage();
    page.on('console', (message) => problems.push(message.text()));
    page.on('pageerror', (error) => problems.push(error.message));
  });
  afterEach(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });

  const open = (path, hash) => page.goto(`${pathToFileURL(path).href}#${hash}`);
  async function texts(selector) {
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    return page.$$eval(selector, (all) => all.map((one) => one.textContent.replace(/\s+/g, ' ').trim()));
  }

  test('each view has its heading, and fits a phone', async () => {
    await page.setViewport({ width: 390, height: 700 });
    for (const hash of VIEWS) {
      await open(file, hash);
      const [headings, overflow] = [
        await texts('main h1'),
        await page.evaluate('document.body.scrollWidth - innerWidth'),
      ];
      expect([hash, headings.length, overflow <= 0]).toEqual([hash, 1, true]);
    }
  });

  test('a search leads to a table, whose diagram is laid out, and Back returns', async () => {
    await open(file, 'view=jobs');
    await page.type('input', 'gold.works');
    await texts('.found a');
    await page.click('.found a');
    expect(await texts('main h1, .split h2')).toEqual(
      expect.arrayContaining(['shop.gold.works', 'Written by (1)', 'Read by (20)']),
    );
    const corners = await page.$$eval('.box', (boxes) => boxes.map((box) => `${box.offsetLeft} ${box.offsetTop}`));
    expect(new Set(corners).size).toBe(22);
    await page.evaluate('new Promise((done) => (addEventListener("hashchange", () => done()), history.back()))');
    expect(await texts('main h1')).toEqual(['21 of 52 jobs in prod']);
  });

  test('the week splits the hour that comes twice', async () => {
    await open(file, 'view=week&week=2027-10-25&zone=Europe/Kyiv');
    expect(await texts('.heat .first, .heat .second')).toEqual(['12', '15']);
  });

  test('a zone that only Java knows is named, and the other schedules are shown', async () => {
    const jobs = [job('old', DAILY.replace('UTC', 'SystemV/EST5')), job('plain', DAILY)];
    await open((await report(folder({ 'databricks.yml': bundle('b', jobs) }))).file, 'view=week&zone=UTC');
    expect(await texts('.notice, main h1')).toEqual([
      expect.stringContaining('does not know the time zone SystemV/EST5'),
      expect.stringMatching(/^7 starts/),
    ]);
  });
});
