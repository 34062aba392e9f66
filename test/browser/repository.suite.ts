// The questions that a reader asks of a project with the shape of a real one.
import { folder } from '../support';
import { bundle, job } from '../support/project';
import { report } from '../support/report';
import { choose, click, drawn, inChromium, open, page, rows, texts } from './chromium';
import { repository, VIEWS } from './repository';

const WORKS = 'view=table&node=table+shop.gold.works';
const under = (title) => `section:has(> h2:text-matches("^${title}"))`;
const button = (name) => page.getByRole('button', { name }).first().click();

inChromium('the report of a repository', () => {
  let file;
  beforeAll(async () => {
    ({ file } = await report(repository(), ['--git', 'HEAD']));
  });

  describe('tables', () => {
    test('one that many read names its writer and each reader, with task and line, paused ones too', async () => {
      await open(file, 'view=flow');
      await click('shop.gold.works');
      expect(await texts(`${under('Written by')} .rows > li`)).toEqual([
        expect.stringMatching(/^core\/build_works Task build replaces it core\/src\/gold_works.py:4 .*shop.raw.events/),
      ]);
      const readers = await texts(`${under('Read by')} .rows > li`);
      expect(readers).toHaveLength(20);
      expect(readers).toContain('marts/mart_07 paused Task build reads it marts/src/marts_m07.py:3');
      expect(readers).toContain('core/topics no known start Task step_00 reads it core/src/topics_s00.py:3');
    });

    test('its diagram has the direct neighbours, and can be widened and narrowed', async () => {
      await open(file, WORKS);
      const direct = await texts('.box .label');
      expect([direct.length, direct.includes('build_works')]).toEqual([22, true]);
      await click('Widen');
      expect(await texts('.box .label')).toEqual(expect.arrayContaining(['build_works', 'shop.raw.events']));
      await click('Narrow');
      expect(await texts('.box .label')).toEqual(direct);
    });

    test('a search marks the writer apart from the readers, also through a pipeline', async () => {
      await open(file);
      await page.getByRole('searchbox').fill('raw.events');
      expect(await rows()).toEqual(['ingest', 'build_works']);
      expect(await texts('.uses li')).toEqual([
        'writes shop.raw.events through the pipeline core/landing',
        'waits for shop.raw.events',
        'reads shop.raw.events',
      ]);
      expect(await texts('.found li')).toEqual([
        'shop.raw.events 1 reader · written by the pipeline core/landing (run by core/ingest)',
      ]);
      await click('shop.raw.events');
      expect((await texts(`${under('Written by')} .rows > li`))[0]).toContain('Run by core/ingest (task update)');
    });

    test('the list starts with the most read, and says how often each is written and how old it gets', async () => {
      await open(file, 'view=tables');
      expect(await texts('.tables tbody tr:first-child > *')).toEqual([
        'shop.gold.works',
        'core/build_works',
        '20',
        'Once a day',
        'Up to 26h 30m',
      ]);
      await page.getByRole('searchbox').fill('awards.s00');
      await click('shop.awards.s00');
      expect(await texts('.facts dd')).toEqual([
        '5 times a week The longest pause is 3d.',
        'About 3d 8h It depends on how long the task step_00 of core/awards takes.',
        'None',
      ]);
    });

    test('a large flow opens on lists that fill the first screen', async () => {
      await open(file, 'view=flow&bundle=core');
      expect((await texts('main h2')).slice(0, 3)).toEqual([
        'The most read tables',
        'The jobs and pipelines that feed most others',
        'Standing still',
      ]);
      expect((await texts('.cards > li'))[0]).toBe('shop.gold.works 20 readers · written by core/build_works');
      expect((await page.locator('.cards').first().boundingBox()).y).toBeLessThan(450);
    });

    test('another target has the table under its own catalog', async () => {
      await open(file, WORKS);
      await choose('Target', 'dev');
      expect(await texts('main h1')).toEqual(['shop_dev.gold.works']);
      await click('shop_dev.raw.events', 'aside');
      await choose('Target', 'prod');
      expect(await texts('main h1')).toEqual(['shop.raw.events']);
    });
  });

  describe('time', () => {
    test('deadlines come worst first, each with its slack', async () => {
      await open(file, 'view=deadlines');
      expect(await texts('.rows h2')).toEqual([
        'shop.gold.prices missed, as the data never comes',
        'shop.marts.m20 missed by 1h',
        'shop.awards.s03 unproven, with at most 18h of slack',
        'shop.gold.works met, with 2h of slack',
      ]);
    });

    test('a path lies along its axis as its times say', async () => {
      await open(file, WORKS);
      await click('Met, with 2h of slack');
      expect(await texts('.path li')).toEqual([
        'core/ingest (update) writes shop.raw.events From Mon 4 Jan 01:00, for 30m',
        'core/build_works (build) writes shop.gold.works From Mon 4 Jan 01:30, for 2h',
        'It waits 3h 30m for the due time Due on Mon 4 Jan 07:00, with data that is 6h old',
      ]);
      expect(await texts('.axis span')).toEqual(['02:00', '04:00', '06:00', '08:00']);
      const boxOf = (selector, index) => page.locator(selector).nth(index).boundingBox();
      const [two, four] = (await Promise.all([0, 1].map((n) => boxOf('.axis span', n)))).map(
        (one) => one.x + one.width / 2,
      );
      const hoursOf = ({ x, width }) =>
        [x, x + width].map((at) => Math.round((2 + (2 * (at - two)) / (four - two)) * 10) / 10);
      expect(hoursOf(await boxOf('.track .work', 1))).toEqual([1.5, 3.5]);
      expect(hoursOf(await boxOf('.track .slack', 0))).toEqual([7, 9]);
    });

    test('the week has the runs that a table starts, marked as derived', async () => {
      await open(file, 'view=week&week=2029-05-01');
      await click('Tue 1 May 01:00: 14 starts, 1 derived');
      expect((await texts('.cards li')).filter((card) => !card.includes('poll'))).toEqual([
        'core/ingest 01:00',
        'core/build_works derived 01:30',
      ]);
    });

    test('an hour that comes twice is two, and neither is the busiest', async () => {
      await open(file, 'view=week&week=2027-10-31&zone=Europe/Warsaw');
      expect(await texts('main h2')).toEqual(['Sun 31 Oct, 07:00 to 08:00']);
      await click('Sun 31 Oct 02:00, before the clocks go back: 12 starts');
      expect(await texts('.cards li > a')).toEqual(['core/poll']);
      await click('Sun 31 Oct 02:00 again, after the clocks go back: 15 starts');
      expect(await texts('.cards li > a')).toEqual(['core/ingest', 'core/poll', 'core/build_works', 'core/legacy']);
    });

    test.each([
      ['Europe/Warsaw', 'Sun 28 Mar 02:00', '02:30'],
      ['Asia/Kolkata', 'Sun 28 Mar 07:00', '07:00'],
    ])('in %s, the spring says which job it skips', async (zone, hour, time) => {
      await open(file, `view=week&week=2027-03-22&zone=${zone}`);
      expect(await texts('.notice:not(.bad)')).toEqual([
        `Clocks go forward, which skips a start of core/legacy. See ${hour}.`,
      ]);
      await click(hour, '.notice');
      expect(await texts('.skipped-starts li')).toEqual([`core/legacy skipped ${time}`]);
    });

    test('1,200 and 1,450 starts differ in number and shade, and the times of a job can be opened', async () => {
      const at = (cron) => `schedule: { quartz_cron_expression: "${cron}", timezone_id: UTC }`;
      const jobs = [job('a', at('0/3 * 1,2 * * ?')), job('b', at('0/12 0-49 2 * * ?'))];
      await open((await report(folder({ 'databricks.yml': bundle('b', jobs) }))).file, 'view=week');
      expect((await texts('.heat a')).slice(1, 3)).toEqual(['1200', '1450']);
      expect(new Set(await page.$$eval('.heat a', (cells) => cells.map((cell) => cell.className))).size).toBe(3);
      await open(file, 'view=week&hour=0');
      await button('and 8 more');
      expect((await texts('.cards li'))[0]).toContain('00:45, 00:50 and 00:55');
    });
  });

  describe('links', () => {
    test('each holds its zone and its target', async () => {
      for (const hash of VIEWS) {
        await open(file, hash, { timezoneId: 'Asia/Tokyo' });
        await drawn();
        const links = [page.url(), ...(await page.$$eval('a[href]', (all) => all.map(({ href }) => href)))];
        expect(links.filter((link) => !/[#&]zone=\w/.test(link) || !/[#&]target=\w/.test(link))).toEqual([]);
      }
    });

    test('that of an hour shows a colleague elsewhere the same jobs', async () => {
      await open(file, 'view=week', { timezoneId: 'Asia/Tokyo' });
      await click('Tue 5 Jan 15:00');
      const [seen, hash] = [await texts('main h2, .cards li'), page.url().split('#')[1]];
      await open(file, hash, { timezoneId: 'America/Los_Angeles' });
      expect([seen.length, await texts('main h2, .cards li')]).toEqual([40, seen]);
    });

    test.each([
      ['Asia/Kolkata', '06:30'],
      ['Europe/Kyiv', '03:00'],
      ['US/Pacific', '17:00'],
    ])('%s is a zone, which a next run names', async (zone, time) => {
      await open(file, `search=ingest&zone=${zone}`);
      expect(await texts('time')).toEqual([expect.stringContaining(`${time} ${zone}`)]);
      expect(await page.getByRole('combobox', { name: 'Time zone' }).inputValue()).toBe(zone);
    });

    test('a zone that is not known is said to be', async () => {
      await open(file, 'zone=Mars', { timezoneId: 'Asia/Tokyo' });
      expect(await texts('.notice')).toContain('The time zone “Mars” is not known here, so times are shown in UTC.');
    });

    test("a finding and a change lead to their job's page", async () => {
      await open(file, 'view=findings&rule=daylight-saving');
      await click('core/legacy', '.chips');
      expect(await texts('main h1')).toEqual(['legacy live']);
      await click('Changes');
      await click('marts/mart_09', '.chips');
      expect(await texts('main h1')).toEqual(['mart_09 paused']);
    });

    test('the errors and dangers of another target are a link away', async () => {
      await open(file);
      await click('1 error in dev');
      expect((await texts('.rows > li'))[0]).toContain("'Mars'");
      expect(await texts('.notice a')).toEqual(['2 errors in prod', '2 dangerous changes in prod']);
      await click('2 dangerous changes in prod');
      expect(await texts('main h1')).toEqual(['4 changes in prod since HEAD, 4 dangerous']);
    });

    test('a link that goes away leaves the focus in the view, and one to the open view adds no step', async () => {
      await open(file, 'search=nothing-like-it');
      await click('Clear the search');
      await page.waitForFunction(() => document.activeElement.tagName === 'MAIN');
      const before = await page.evaluate(() => history.length);
      await click('Jobs', 'header');
      expect(await page.evaluate(() => history.length)).toBe(before);
    });

    test('Back keeps the theme, the zone and what was opened', async () => {
      await open(file, 'view=job&job=core/awards');
      await button('Show more (94 left)');
      await click('shop.awards.s20');
      await choose('Theme', 'dark');
      await choose('Time zone', 'Asia/Tokyo');
      await page.goBack();
      expect(await texts('.facts .more, .facts time')).toEqual([
        'Tue 5 Jan 18:00 Asia/Tokyo',
        expect.any(String),
        'Show more (76 left)',
      ]);
      expect(await page.evaluate(() => document.documentElement.style.colorScheme)).toBe('dark');
    });

    test('typing in a list adds at most one step to the history', async () => {
      await open(file);
      const steps = () => page.evaluate(() => history.length);
      const before = await steps();
      await page.getByRole('combobox', { name: 'Time zone' }).pressSequentially('Europe/Kyiv');
      expect([page.url().includes('zone=Europe/Kyiv'), await steps()]).toEqual([true, before]);
      for (let presses = 0; presses < 3; presses++)
        await page.getByRole('combobox', { name: 'State' }).press('ArrowDown');
      expect(await steps()).toBe(before + 1);
      await page.goBack();
      expect(await texts('main h1')).toEqual(['52 jobs in prod']);
    });
  });

  describe('the flow', () => {
    test("a bundle's box counts the few of its jobs that are removed or paused", async () => {
      await open(file, 'view=flow');
      expect(await texts('.box[title="marts"] .badge')).toEqual([
        '2 × paused',
        '2 × danger',
        '1 × changed',
        '1 × removed',
      ]);
      expect(await page.locator('.box.gone').count()).toBe(0);
    });

    test('a paused job names those that wait for it in vain', async () => {
      await open(file, 'view=flow&node=job+core/fees');
      expect(await texts('aside section:has(.starved) :is(h2, h3, li)')).toEqual([
        'While it is paused',
        'Wait in vain already (1)',
        'core/prices waits for shop.ref.fees',
      ]);
      await open(file, 'view=flow&node=job+core/rates');
      expect(await texts('aside .paused li')).toEqual(['core/old_prices waits for shop.ref.rates']);
    });

    test('a deleted writer has an arrow to its table, and names who suffers', async () => {
      await open(file, 'view=flow&node=job+core/load_stock');
      expect(await texts('.box .label')).toEqual(expect.arrayContaining(['load_stock', 'shop.raw.stock']));
      expect(await page.locator('.arrow.lost').count()).toBe(1);
      expect(await texts('.never-starts li')).toEqual(['core/stock_report waits for shop.raw.stock']);
      await open(file, 'view=flow&bundle=core');
      await click('stock_report and core/load_stock');
      expect(await page.locator('.arrow.lost').count()).toBe(1);
    });

    test('a schedule lists what it starts, and a literal id what runs it', async () => {
      await open(file, 'view=flow&node=job+core/ingest');
      await page.locator('.box.schedule').click();
      expect(await texts('aside h2, aside li')).toEqual(['It starts (1)', 'core/ingest Next run: Tue 5 Jan 01:00 UTC']);
      await open(file, 'view=flow&node=job+core/legacy');
      await click('id 999');
      expect(await texts('aside h2, aside li > a')).toEqual(['It is run by (1)', 'core/legacy']);
    });
  });

  test('the jobs of which nobody is told are not those whose caller or pipeline alerts', async () => {
    await open(file);
    await choose('Told of a failure', 'nobody');
    expect(await rows()).toEqual(['fees', 'legacy', 'old_prices', 'poll', 'prices', 'rates', 'stock_report', 'topics']);
    await choose('Told of a failure', 'somebody');
    expect(await texts('td[data-title="Told of a failure"]')).toEqual(
      expect.arrayContaining([
        'landing@example.com (through the pipeline core/landing)',
        'core@example.com (through core/build_works)',
      ]),
    );
  });
});
