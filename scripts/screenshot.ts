// Takes docs/report.png: the deadline of the two-team example, once a schedule is moved as in the README.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from './browsers';

const REPOSITORY = join(__dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'lakeflow-screenshot-'));

async function main(): Promise<void> {
  const [file, app] = [join(scratch, 'report.html'), join(scratch, 'ingestion/bundle.ts')];
  cpSync(join(REPOSITORY, 'examples/two-teams'), scratch, { recursive: true });
  writeFileSync(app, readFileSync(app, 'utf8').replace('0 0 4 * * ?', '0 0 5 * * ?'));
  execFileSync(process.execPath, [join(REPOSITORY, 'bin/lakeflow-cdk.js'), 'report', '--out', file], { cwd: scratch });
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1100, height: 650 }, timezoneId: 'UTC' });
  await page.goto(`${pathToFileURL(file)}#view=deadlines&zone=Europe/Warsaw`);
  await page.screenshot({ path: join(REPOSITORY, 'docs/report.png') });
  await browser.close();
}

void main().finally(() => rmSync(scratch, { recursive: true, force: true }));
