import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { folder, REPOSITORY, writeFiles } from '../support';
import { SALES } from '../support/apps';

// The variables of the npm run that started these tests would steer the installs too.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:config_local_prefix|package|lifecycle|command)|^NODE_ENV$|^JEST/i.test(name),
  ),
);

function shell(cwd, command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} exited with ${status}\n${stdout}${stderr}`);
  return { stdout, stderr };
}

const specs = {};

beforeAll(() => {
  const copy = folder();
  for (const path of shell(REPOSITORY, 'git ls-files -z --cached --others --exclude-standard').stdout.split('\0')) {
    if (path && existsSync(join(REPOSITORY, path))) cpSync(join(REPOSITORY, path), join(copy, path));
  }
  shell(copy, 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy');
  specs.git = `git+${pathToFileURL(copy)}`;
  const packed = folder();
  specs.tarball = join(
    packed,
    shell(REPOSITORY, `npm pack --silent --pack-destination "${packed}"`).stdout.trim().split('\n').at(-1),
  );
});

describe.each(['tarball', 'git'])('installed from a %s', (way) => {
  const root = folder({ ...SALES, 'package.json': '{}' });
  beforeAll(() => shell(root, `npm install --no-audit --no-fund --prefer-offline "${specs[way]}"`));

  test.each(['commonjs', 'module'])('the first example synthesizes with no warning in a %s project', (type) => {
    shell(writeFiles(root, { 'databricks.yml': '' }), `npm pkg set type=${type}`);
    expect(shell(root, 'npx --no -- lakeflow-cdk synth --force')).toEqual({
      stdout: 'wrote databricks.yml\n',
      stderr: '',
    });
    const { resources, targets } = parse(readFileSync(join(root, 'databricks.yml'), 'utf8'));
    expect(Object.keys(resources.jobs.orders).sort()).toEqual(['max_concurrent_runs', 'name', 'queue', 'tasks']);
    expect(targets.dev.resources.jobs.orders).toMatchObject({
      triggers: [
        { pause_status: 'UNPAUSED', table_update: {} },
        { pause_status: 'PAUSED', schedule: {} },
      ],
    });
    expect(targets.prod.resources.jobs.orders).toEqual({
      schedule: { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'Europe/Warsaw' },
    });
  });

  test('init makes a project that installs, is up to date, has the types of Node and passes its own test', () => {
    const project = join(folder(), 'new project');
    shell(root, `npx --no -- lakeflow-cdk init "${project}"`);
    expect(JSON.parse(readFileSync(join(project, 'package.json'), 'utf8')).devDependencies['lakeflow-cdk']).toContain(
      specs[way],
    );
    shell(project, 'npm install --no-audit --no-fund --prefer-offline');
    expect(shell(project, 'npx --no -- lakeflow-cdk synth --check --strict').stdout).toBe('up to date\n');
    writeFiles(project, { 'tables.ts': "import { readFileSync } from 'node:fs';\nreadFileSync(__filename);\n" });
    expect(shell(project, 'npm test -- --ci').stderr).toMatch(/Tests: +2 passed, 2 total\nSnapshots: +1 passed/);
  });

  test('report writes its page, although the libraries of that are not installed', () => {
    shell(root, 'npx --no -- lakeflow-cdk report --out report.html');
    const page = readFileSync(join(root, 'report.html'), 'utf8');
    expect(page).toContain('"at 06:00 every day (Europe/Warsaw)"');
    expect(page).toContain(readFileSync(join(REPOSITORY, 'dist/page/main.js'), 'utf8'));
    expect(['preact', '@dagrejs', 'esbuild'].filter((name) => existsSync(join(root, 'node_modules', name)))).toEqual(
      [],
    );
  });

  test('import and require give the same classes', () => {
    const script =
      "import { Job, NotebookTask } from 'lakeflow-cdk'; import { createRequire } from 'node:module'; const c = createRequire(import.meta.url)('lakeflow-cdk'); console.log(Job === c.Job && NotebookTask === c.NotebookTask);";
    expect(shell(writeFiles(root, { 'same.mjs': script }), 'node same.mjs').stdout).toBe('true\n');
  });
});

test("the hook's command works after a global install from git, as pre-commit makes one, with no Node project", () => {
  const [{ entry }] = parse(readFileSync(join(REPOSITORY, '.pre-commit-hooks.yaml'), 'utf8'));
  const [prefix, root] = [folder(), folder()];
  cpSync(join(REPOSITORY, 'examples/two-teams'), root, { recursive: true });
  shell(root, `npm install --global --install-links --no-audit --prefer-offline --prefix "${prefix}" "${specs.git}"`);
  const hook = () => shell(root, `"${prefix}/bin/"${entry} shared/feed.ts`);
  expect(hook()).toEqual({ stdout: '', stderr: '' });
  writeFiles(root, { 'ingestion/src/load.py': '' });
  expect(hook).toThrow('ingestion/orders/load');
});
