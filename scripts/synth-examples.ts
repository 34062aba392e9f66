import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { EXAMPLE_FOLDERS } from './examples';

for (const { name } of EXAMPLE_FOLDERS) {
  process.stdout.write(`examples/${name}: `);
  const { status } = spawnSync(process.execPath, ['bin/lakeflow-cdk.js', 'synth', '--strict', `examples/${name}`], {
    cwd: join(__dirname, '..'),
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
