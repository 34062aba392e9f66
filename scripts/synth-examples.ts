import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const root = join(__dirname, '..');
for (const name of readdirSync(join(root, 'examples'))) {
  const app = `examples/${name}/bundle.ts`;
  if (!existsSync(join(root, app))) continue;
  process.stdout.write(`${app}: `);
  const { status } = spawnSync(process.execPath, ['bin/lakeflow-cdk.js', 'synth', '--strict', app], {
    cwd: root,
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
