// Takes docs/report.png: the flow around a table in the two-team example.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from './browsers';

const REPOSITORY = join(__dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'lakeflow-screenshot-'));

async function main(): Promise<void> {
  const file = join(scratch, 'report.html');
  execFileSync(process.execPath, [join(REPOSITORY, 'bin/lakeflow-cdk.js'), 'report', '--out', file], {
    cwd: join(REPOSITORY, 'examples/two-teams'),
  });
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1100, height: 805 }, timezoneId: 'UTC' });
  await page.goto(`${pathToFileURL(file)}#view=flow&node=table+shop.raw.orders`);
  await page.screenshot({ path: join(REPOSITORY, 'docs/report.png') });
  await browser.close();
}

void main().finally(() => rmSync(scratch, { recursive: true, force: true }));
