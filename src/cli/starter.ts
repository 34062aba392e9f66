import { KNOWN_CLI } from '../schema/generated/version';
import { WATCH_LINES } from './watch/lines';

const TEST_NAME = 'databricks.yml matches its snapshot';
const NODE = 22;

const WORKFLOW = `name: bundle

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

defaults:
  run:
    shell: bash # so that a failure before a pipe fails the step

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${NODE}
      - id: install
        run: npm ci
      - run: npx lakeflow-cdk validate --strict --format github
      - run: npx lakeflow-cdk synth --check
      - run: npm test
      # To accept a danger that you intend, add a flag such as --allow deleted:orders.
      - name: Say what changes
        if: \${{ !cancelled() && steps.install.outcome == 'success' && github.event_name == 'pull_request' }}
        run: npx lakeflow-cdk diff --git HEAD^ --format markdown --fail-on-danger | tee -a "$GITHUB_STEP_SUMMARY"

  # Keep the credentials as secrets of the environment prod, and let only the branch main deploy to it. A secret of the
  # repository would be open to any pull request from a branch, since that can change this file.
  deploy:
    needs: check
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: prod
    concurrency: deploy-prod
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${NODE}
      - run: npm ci
      - uses: databricks/setup-cli@v${KNOWN_CLI}
      - name: Ask the workspace, and deploy
        run: |
          npx lakeflow-cdk preflight --target prod --format github
          databricks bundle validate --strict --target prod
          databricks bundle deploy --target prod
        env:
          DATABRICKS_HOST: \${{ secrets.DATABRICKS_HOST }}
          DATABRICKS_TOKEN: \${{ secrets.DATABRICKS_TOKEN }}
`;

const MATCHER = {
  owner: 'lakeflow-cdk',
  source: 'lakeflow-cdk',
  fileLocation: ['autoDetect', '${workspaceFolder}'],
  background: { beginsPattern: WATCH_LINES.start, endsPattern: WATCH_LINES.end },
};

/** A finding, and an error that an app has thrown. Each takes two lines. */
const PROBLEMS = [
  [
    {
      regexp: String.raw`^(error|warning) (\S+) at (?:.*? \()?(.+?):(\d+)(?::(\d+))?\)?(?:, (?:bundle|target).*)?$`,
      ...{ severity: 1, code: 2, file: 3, line: 4, column: 5 },
    },
    { regexp: '^  (.*)$', message: 1 },
  ],
  [
    { regexp: '^(error): (.*)$', severity: 1, message: 2 },
    { regexp: String.raw`^  at (.+):(\d+)$`, file: 1, line: 2 },
  ],
];

/** The task of VS Code that shows findings at their lines, whenever a file is saved. */
const EDITOR_TASK = {
  label: 'lakeflow-cdk: validate on save',
  type: 'shell',
  // Without `--no`, npx would fetch a package of that name where this one is not installed.
  command: 'npx --no lakeflow-cdk validate --watch',
  isBackground: true,
  problemMatcher: PROBLEMS.map((pattern) => ({ ...MATCHER, pattern })),
};

/** The `package.json` of a new project. `spec` says where it gets this library from. */
export function starterManifest(name: string, spec: string) {
  return {
    name,
    private: true,
    scripts: { synth: 'lakeflow-cdk synth', test: 'tsc && jest' },
    devDependencies: {
      '@types/jest': '^30.0.0',
      '@types/node': `^${NODE}.0.0`,
      constructs: '^10.5.0',
      jest: '^30.0.0',
      'lakeflow-cdk': spec,
      'ts-jest': '^29.4.15',
      typescript: '~6.0.3',
    },
  };
}

/** The snapshot that the starter's test would write, so that it also passes where snapshots cannot be written. */
export function starterSnapshot(yaml: string): Record<string, string> {
  const header = '// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing';
  return {
    'test/__snapshots__/bundle.test.ts.snap': `${header}\n\nexports[\`${TEST_NAME} 1\`] = \`\n"${yaml.replace(/[`\\]|\$\{/g, '\\$&')}"\n\`;\n`,
  };
}

/** The hand-edited files of a new project. `name` holds only letters, digits, `-` and `_`. */
export function starterFiles(name: string, spec: string): Record<string, string> {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2022',
    module: 'preserve',
    isolatedModules: true,
    skipLibCheck: true,
    types: ['jest', 'node'],
  };
  return {
    'bundle.ts': `import { Bundle, Cron, fromThisFile, Job, NotebookTask, perTarget, Schedule, Target } from 'lakeflow-cdk';

const bundle = new Bundle('${name}', { outdir: fromThisFile('.') });
new Target(bundle, 'dev', { mode: 'development', default: true });
new Target(bundle, 'prod', { mode: 'production', workspace: { rootPath: '/Workspace/Production/${name}' } });

const hello = new Job(bundle, 'hello');
new NotebookTask(hello, 'greet', {
  notebookPath: './src/hello.py',
  baseParameters: { audience: perTarget({ dev: 'developer', prod: 'world' }) },
});
new Schedule(hello, 'daily', { cron: Cron.daily({ hour: 6 }), timezone: 'UTC' });

export default bundle;
`,
    'src/hello.py': `# Databricks notebook source
print(f"Hello, {dbutils.widgets.get('audience')}!")
`,
    'test/bundle.test.ts': `import bundle from '../bundle';

test('the bundle has no findings', () => {
  expect(bundle.validate()).toEqual([]);
});

// After a change that you mean, run \`npm test -- -u\`.
test('${TEST_NAME}', () => {
  expect(bundle.render()['databricks.yml']).toMatchSnapshot();
});
`,
    'package.json': `${JSON.stringify(starterManifest(name, spec), null, 2)}\n`,
    'tsconfig.json': `${JSON.stringify({ compilerOptions }, null, 2)}\n`,
    'jest.config.cjs': `module.exports = {
  transform: { '\\\\.ts$': ['ts-jest', { tsconfig: { module: 'commonjs', target: 'es2022', isolatedModules: true } }] },
};
`,
    '.vscode/tasks.json': `${JSON.stringify({ version: '2.0.0', tasks: [EDITOR_TASK] }, null, 2)}\n`,
    '.gitignore': 'node_modules/\n.databricks/\n',
    '.github/workflows/bundle.yml': WORKFLOW,
  };
}
