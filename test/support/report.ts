import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unpackValues } from '../../src/report/packing';
import { folder, run } from '.';

/** Runs `report` in a folder, and gives the page that it wrote, with its data. */
export async function report(root, args = [], env = {}) {
  const file = join(folder(), 'report.html');
  const { status, stdout, stderr } = await run(root, ['report', '--out', file, ...args], env);
  if (status !== 0) throw new Error(`report exited with ${status}: ${stderr}`);
  const html = readFileSync(file, 'utf8');
  const overview = unpackValues(JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]));
  return { file, html, overview, stdout, stderr, ...overview.targets[0] };
}
