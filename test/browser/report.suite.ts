import { join } from 'node:path';
import { folder, REPOSITORY, writeFiles } from '../support';
import { bundle, committed, DAILY, job, onAll, PAUSED } from '../support/project';
import { report } from '../support/report';
import { choose, click, inChromium, open, page, rows, texts } from './chromium';

const TWO_TEAMS = join(REPOSITORY, 'examples/two-teams');
const range = (length) => Array.from({ length }, (_, index) => index);

inChromium('the report of the examples', () => {
  let twoTeams;
  beforeAll(async () => {
    twoTeams = (await report(TWO_TEAMS, ['--rules', 'reliability'])).file;
  });

  test('jobs are searched, filtered and sorted', async () => {
    await open(twoTeams);
    expect(await rows()).toEqual(['customers', 'orders', 'rates', 'month_end', 'price_list', 'sales_report']);
    expect(await texts('.jobs tbody tr:nth-child(3) td')).toEqual([
      'At 04:00 every day (UTC) When reporting/month_end runs it',
      'Tue 5 Jan 04:00 UTC',
      'Nobody',
      'live',
    ]);
    await click('Next run');
    expect((await rows()).slice(0, 3)).toEqual(['rates', 'price_list', 'month_end']);
    await click('Next run');
    expect((await rows()).slice(0, 3)).toEqual(['month_end', 'price_list', 'rates']);
    await page.getByRole('searchbox').pressSequentially('RAW.orders shop');
    expect(await rows()).toEqual(['orders', 'sales_report']);
    await choose('Bundle', 'reporting');
    expect(await rows()).toEqual(['sales_report']);
    await choose('Trigger', 'schedule');
    expect(await texts('.empty')).toEqual(['No job matches. Clear the search and the filters.']);
    await click('Clear the search');
    await choose('Tag', 'team: ingestion');
    expect(await rows()).toEqual(['customers', 'orders', 'rates']);
  });

  test("a job's page follows the target, and Back retraces each step", async () => {
    await open(twoTeams, 'search=month');
    await click('month_end');
    expect(await texts('main h1, .box .label')).toEqual(['month_end live', 'close', 'rates']);
    expect((await texts('.facts'))[0]).toContain('Defined at reporting/databricks.yml:46');
    expect(await texts('.differences tbody tr')).toContain('schedule.pause_status UNPAUSED PAUSED');
    expect(await texts('.rows .line a')).toEqual(['no-failure-notification', 'no-timeout']);
    await click('close', '.diagram');
    expect((await texts('aside'))[0]).toContain('/Workspace/Finance/close_month');
    await choose('Target', 'dev');
    expect(await texts('main h1')).toEqual(['month_end paused']);
    await page.goBack();
    expect(await texts('main h1')).toEqual(['month_end live']);
    await page.goBack();
    await page.goBack();
    expect([await page.getByRole('searchbox').inputValue(), await rows()]).toEqual(['month', ['rates', 'month_end']]);
  });

  test('a task graph has its conditions and loops, and the job its compute and parameters', async () => {
    await open((await report(join(REPOSITORY, 'examples/medallion'))).file, 'view=job&job=publish');
    expect(await texts('.box.condition small, .box.stack small')).toEqual([
      'if {{tasks.audit.values.orphans}} EQUAL_TO 0',
      'notebook, for each of ["emea","amer","apac"]',
    ]);
    expect((await page.locator('.drawing text').allTextContents()).sort()).toEqual(['false', 'true']);
    expect(await texts('.halves .settings > div')).toEqual(
      expect.arrayContaining(['node_type_id m6id.xlarge', 'catalog shop']),
    );
  });

  test('the flow has no box on another, and says what is upstream and what would stop', async () => {
    await open(twoTeams, 'view=flow');
    expect(await texts('.box')).toHaveLength(17);
    const overlaps = await page.$$eval('.box', (boxes) => {
      const all = boxes.map((box) => box.getBoundingClientRect());
      return all.filter((a) =>
        all.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
      );
    });
    expect(overlaps).toEqual([]);
    await page.locator('.box[title="shop.raw.orders"]').click();
    expect(await texts('.never-starts li, .stale li')).toEqual([
      'reporting/sales_report waits for shop.raw.orders',
      'reporting/month_end uses shop.gold.sales',
    ]);
    expect(await texts('aside section:last-child li')).toEqual([
      'ingestion/orders',
      '/Volumes/shop/raw/landing/orders/',
    ]);
    expect(await texts('.box .badge')).toEqual(['would stop', 'would go stale', 'from outside']);
    await click('Flow', 'header');
    await choose('Target', 'dev');
    await texts('.box');
    expect(await page.locator('.arrow.paused').count()).toBe(7);
  });

  test("the week is in the reader's zone or a chosen one, and a cell lists its jobs", async () => {
    await open(twoTeams, 'view=week', { timezoneId: 'Asia/Tokyo' });
    await click('Tue 5 Jan 13:00: 2 starts');
    expect(await texts('.cards li')).toEqual(['ingestion/rates 13:00', 'reporting/price_list 13:30']);
    await choose('Time zone', 'America/New_York');
    await click('Wed 6 Jan 23:00: 2 starts');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Enter');
    expect(await texts('main h2, .empty')).toEqual([
      'Wed 6 Jan, 22:00 to 23:00',
      'No schedule starts a job in this hour.',
    ]);
    await click('Earlier');
    await click('Fri 1 Jan 03:00: 2 starts');
    expect(await texts('.cards li')).toEqual(['ingestion/rates 03:00', 'reporting/month_end 03:00']);
    await choose('Target', 'dev');
    expect(await texts('.empty')).toEqual(['No schedule is known to start a job of dev in these seven days.']);
  });

  test('findings are filtered by severity and rule', async () => {
    await open(twoTeams, 'view=findings');
    await choose('Rule', 'no-timeout');
    expect(await texts('h1, .rows .line a')).toEqual(['6 of 14 findings in prod', ...Array(6).fill('no-timeout')]);
    await choose('Severity', 'error');
    expect(await texts('.empty')).toEqual(['No finding matches. Clear the filters.']);
  });

  test('changes come with dangers first, and lead to their marks in the flow', async () => {
    const jobs = (start) => bundle('b', [job('a', start, { writes: 'c.s.t' }), job('b', onAll('c.s.t'))]);
    const root = writeFiles(committed(folder({ 'databricks.yml': jobs(DAILY) })), {
      'databricks.yml': jobs(PAUSED) + job('c'),
    });
    await open((await report(root, ['--git', 'HEAD'])).file);
    await click('Changes');
    expect(await texts('h1, .rows .line > :not(a)')).toEqual([
      '3 changes in default since HEAD, 2 dangerous',
      ...['danger', 'paused'],
      ...['danger', 'writer-removed'],
      'added',
    ]);
    await click('See it in the flow');
    expect(await texts('.box.job')).toEqual(['job a danger changed paused', 'job b danger waits in vain']);
    expect(await texts('.starved li')).toEqual(['b waits for c.s.t']);
    await click('Whole flow');
    expect(await texts('.notice li')).toEqual(['a', 'b', 'c.s.t']);
  });

  test.each([
    ['view=job&job=ingestion/orders&target=dev&task=load', 'orders paused'],
    ['view=flow&node=job+ingestion/rates', 'ingestion/rates'],
    ['view=week&week=2027-02-01&hour=8&zone=UTC', '16 starts from Mon 1 Feb to Sun 7 Feb 2027 (UTC)'],
    ['view=week&week=2027-99-99&hour=999&zone=Mars', '14 starts from Mon 4 Jan to Sun 10 Jan 2027 (UTC)'],
    ['view=job&job=gone', 'There is no job gone in prod. See all jobs.'],
    ['view=flow&node=table+gone', 'Nothing in prod is known to use gone. See all tables.'],
    ['view=table&node=table+Shop.Raw.Orders&target=&zone=', 'shop.raw.orders'],
    ['view=flow&part=gone', 'The flow of prod has no gone.'],
    ['view=changes', 'This report was made without --git, so it has nothing to compare with.'],
    ['view=constructor', 'This report has no view “constructor”. See its jobs.'],
    ['target=%E0%A4%A', 'This report has no target “�%A”. See its jobs.'],
  ])('the link #%s opens on "%s"', async (hash, expected) => {
    await open(twoTeams, hash);
    expect((await texts('main h1, .empty'))[0]).toBe(expected);
  });

  test('a value that is withheld is announced, and nothing is claimed that rests on it', async () => {
    const jobs = [
      job('a', DAILY.replace(' }', ', pause_status: "${var.pause}" }'), { more: 'parameters: ${var.more}' }),
    ];
    const root = folder({ 'databricks.yml': bundle('b', jobs, 'variables: { pause: {}, more: { type: complex } }') });
    await open((await report(root, ['--var', 'pause=PAUSED'])).file);
    expect(await texts('.notice')).toEqual([expect.stringContaining('no value for pause')]);
    expect((await texts('.jobs td')).slice(1)).toEqual(['Not known', 'Nobody', 'may be paused']);
    await page.locator('.jobs tbody a').click();
    expect(await texts('.halves .settings')).toEqual(['Not known yet ${var.more}']);
    await click('Week');
    expect((await texts('main'))[0]).toContain('A trigger of 1 job is invalid or rests on a value that is not known');
  });

  test('a deadline whose terms are withheld is said to be left out, and not to be absent', async () => {
    const root = folder({
      'databricks.yml': bundle('b', [job('a', PAUSED, { writes: 'c.s.t' })], 'variables: { zone: {} }'),
      'lakeflow-cdk.yml':
        'version: 1\ndeadlines: [{ tables: [c.s.t], cron: "0 0 8 * * ?", timezone: "${var.zone}", maxAge: 6h }]',
    });
    await open((await report(root, ['--var', 'zone=UTC'])).file, 'view=deadlines');
    expect((await texts('.notice, .empty')).slice(1)).toEqual([expect.stringMatching(/^Left out: 1 deadline /)]);
    await click('The findings say');
    expect(await texts('.rows .line a')).toEqual(['deadline-missed']);
  });

  test('a bundle that defines jobs in Python is said to be incomplete', async () => {
    const root = folder({ 'databricks.yml': 'bundle: { name: b }\npython: { resources: ["resources:load"] }' });
    await open((await report(root)).file);
    expect(await texts('.notice')).toEqual([expect.stringContaining('jobs and links may be missing')]);
  });

  test('a bundle without jobs has a sentence for each view', async () => {
    await open((await report(folder({ 'databricks.yml': 'bundle: { name: b }' }))).file);
    for (const view of ['Tables', 'Flow', 'Week', 'Deadlines', 'Findings', 'Jobs']) {
      await click(view, 'header');
      expect(await texts('.empty')).toEqual([expect.stringMatching(/^No .* default\b.*\.$/)]);
    }
  });

  test('the keyboard alone leads from the table to a job and into the flow', async () => {
    await open(twoTeams);
    const enter = async (text) => {
      for (let presses = 0; presses < 40 && (await texts(':focus'))[0] !== text; presses++)
        await page.keyboard.press('Tab');
      expect(await texts(':focus')).toEqual([text]);
      await page.keyboard.press('Enter');
    };
    await enter('orders');
    await enter('See it in the flow');
    await enter('table shop.raw.orders');
    expect(await texts('main h1')).toEqual(['shop.raw.orders']);
  });

  test('a large project opens on its bundles, a fleet is one box, and a long chain is cut', async () => {
    const step = (n) => job(`s${n}`, onAll(`c.s.t${n}`), { writes: `c.s.t${n + 1}` });
    const fleet = range(200).map((n) => job(`f${n}`, onAll('c.s.t100'), { writes: `c.out.t${n}` }));
    await open(
      (
        await report(
          folder({ 'a/databricks.yml': bundle('a', range(100).map(step)), 'b/databricks.yml': bundle('b', fleet) }),
        )
      ).file,
    );
    expect(await rows()).toHaveLength(50);
    await page.getByRole('button', { name: 'Show more (250 left)' }).click();
    await click('f90');
    expect(await texts('main h1')).toEqual(['f90 live']);
    await page.goBack();
    expect(await rows()).toHaveLength(200);
    await page.waitForFunction(() => scrollY > 5000);
    await click('Flow');
    expect(await texts('.box .label')).toEqual(['a', 'b']);
    await page.locator('.box[title="b"]').click();
    expect(await texts('.box .label')).toEqual(['s99', '200 jobs', 'c.s.t100', '200 tables']);
    await click('200 jobs');
    await click('b/f1', 'aside');
    expect(await texts('aside h1, aside section:last-child h2')).toEqual(['b/f1', 'Upstream (201)']);
    expect(await texts('.box .label')).toEqual(['f1', 'c.s.t100', 'c.out.t1']);
    for (let presses = 0; presses < 7; presses++) await click('Widen');
    expect(await texts('.box')).toHaveLength(70);
    await page.getByRole('searchbox').fill('a/s50');
    await click('a/s50');
    expect(await texts('.never-starts h3')).toEqual(['Never start again (249)']);
  });

  test("users' text stays text in every view", async () => {
    const evil = `</script><script>alert(1)</script><!--<img src=x onerror="alert('2')">&amp; $& #a=b%`;
    const yaml = (description) => ({
      bundle: { name: `b${evil}` },
      targets: { [`t${evil}`]: {} },
      resources: {
        jobs: {
          [evil]: {
            name: evil,
            description,
            tags: JSON.parse(`{ "__proto__": "x", ${JSON.stringify(evil)}: "y" }`),
            email_notifications: { on_failure: [evil] },
            parameters: [{ name: evil, default: evil }],
            schedule: { quartz_cron_expression: '0 0 13 * * ?', timezone_id: 'UTC' },
            tasks: [{ task_key: evil, notebook_task: { notebook_path: `/${evil}` } }],
          },
          constructor: { name: 'c', trigger: { table_update: { table_names: [evil] } }, tasks: [] },
        },
      },
    });
    const root = writeFiles(committed(folder({ 'databricks.yml': yaml('') })), { 'databricks.yml': yaml(evil) });
    await open(
      (await report(root, ['--git', 'HEAD', '--show-values'])).file,
      new URLSearchParams({ target: `t${evil}` }),
    );
    const showsIt = async () => {
      expect((await texts('main'))[0]).toContain(evil);
      expect(await page.locator('img, script').count()).toBe(2);
    };
    await page.getByRole('searchbox').fill('</script> onerror');
    expect(await rows()).toEqual([evil, 'constructor']);
    await page.locator('.jobs tbody a').first().click();
    expect(await texts('main h1, .description, aside h3')).toEqual([`${evil} live`, evil, evil]);
    expect(await page.title()).toContain(evil);
    await click('See it in the flow');
    expect(await texts('aside h1')).toEqual([evil]);
    for (const view of ['Tables', 'Flow', 'Week', 'Findings', 'Changes']) {
      await click(view, 'header');
      await showsIt();
    }
  });
});
