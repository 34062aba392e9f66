// The page on a phone, with a keyboard, and before an automatic check of accessibility.
import { source as axe } from 'axe-core';
import { report } from '../support/report';
import { click, drawn, inChromium, open, PHONE, page, texts } from './chromium';
import { repository, VIEWS } from './repository';

inChromium('the access to the report', () => {
  let file;
  beforeAll(async () => {
    ({ file } = await report(repository(), ['--git', 'HEAD']));
  });

  async function violations() {
    await drawn();
    await page.evaluate(axe);
    // It takes a link to `#...` for a skip link if that is scrolled out of a diagram's frame.
    const options = { preload: false, rules: { 'skip-link': { enabled: false } } };
    const { violations: found } = await page.evaluate((given) => globalThis.axe.run(given), options);
    return found.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
  }

  describe.each([
    ['light', {}],
    ['dark', PHONE],
    ['dark', {}],
  ])('in %s, with %j', (colorScheme, options) => {
    test.each(VIEWS)('%s breaks no rule of axe, and is no wider than the screen', async (hash) => {
      await open(file, hash, { colorScheme, ...options });
      expect(await violations()).toEqual([]);
      const { overflow, red } = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth - innerWidth,
        red: Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]),
      }));
      expect([overflow, red > 128 ? 'light' : 'dark']).toEqual([0, colorScheme]);
    });
  });

  test('that check finds text which is too pale', async () => {
    await open(file);
    await page.locator('h1').evaluate((heading) => heading.style.setProperty('color', '#ddd'));
    expect(await violations()).toEqual([expect.stringMatching(/^color-contrast: <h1/)]);
  });

  test.each([320, 390])('at %d px, each tab shows whole, with its count', async (width) => {
    await open(file, '', { viewport: { width, height: 700 } });
    expect((await texts('header nav a')).at(-1)).toBe('Changes 4');
    const ends = await page.$$eval('header nav a', (tabs) => tabs.map((tab) => tab.getBoundingClientRect().right));
    expect(Math.max(...ends)).toBeLessThanOrEqual(width);
  });

  test.each([
    ['view=flow&node=job+core/build_works', PHONE],
    ['view=flow&node=job+core/build_works', {}],
    ['view=job&job=core/awards', PHONE],
  ])('in %s with %j, the answer comes before the diagram, for the eye and for Tab', async (hash, options) => {
    await open(file, hash, options);
    await drawn();
    const [first, second] = await page.$$eval('aside, .diagram', (parts) =>
      parts.map((part) => ({ tag: part.tagName, ...part.getBoundingClientRect().toJSON() })),
    );
    expect([first.tag, first.right <= second.left || first.bottom <= second.top]).toEqual(['ASIDE', true]);
  });

  test.each([PHONE, {}])('with %j, each box that Tab reaches is wholly in its frame', async (options) => {
    await open(file, 'view=job&job=core/awards', options);
    await drawn();
    await page.locator('.box').first().focus();
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press('Tab');
      const outside = await page.evaluate(() => {
        const focused = document.activeElement;
        const [box, frame] = [focused, focused.closest('.frame')].map((one) => one.getBoundingClientRect());
        return Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
      });
      expect(outside).toBeLessThanOrEqual(1);
    }
  });

  test.each(['00', '02', '22'])('on a phone, the hour %s stays in sight when it is chosen', async (hour) => {
    await open(file, 'view=week', PHONE);
    await click(`Tue 5 Jan ${hour}:00`);
    await page.waitForFunction(() => scrollY > 0);
    expect(await texts('main h2')).toEqual([expect.stringContaining(`Tue 5 Jan, ${hour}:00`)]);
    const { y, height } = await page.locator('.heat [aria-current]').boundingBox();
    expect([y >= 0, y + height <= PHONE.viewport.height]).toEqual([true, true]);
  });

  test('the arrow keys go through both turns of an hour that comes twice', async () => {
    await open(file, 'view=week&week=2027-10-25&zone=Europe/Warsaw&hour=145');
    await page.locator('.heat [aria-current]').focus();
    const reached = [];
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowUp']) {
      await page.keyboard.press(key);
      reached.push((await page.locator(':focus').getAttribute('title')).split(': ')[0]);
    }
    expect(reached).toEqual([
      'Sun 31 Oct 02:00, before the clocks go back',
      'Sun 31 Oct 02:00 again, after the clocks go back',
      'Sun 31 Oct 03:00',
      'Sat 30 Oct 03:00',
    ]);
  });
});
