import { JsonFile, javascript, typescript, YamlFile } from 'projen';
import { OLDEST_CLI } from './src/model/cli-versions';

const PAGE = 'src/report/page';

const project = new typescript.TypeScriptProject({
  name: 'lakeflow-cdk',
  description: 'Define Databricks bundles in TypeScript, and catch offline what would fail at deploy or never run.',
  keywords: ['databricks', 'lakeflow', 'jobs', 'bundles', 'cdk', 'constructs'],
  license: 'Apache-2.0',
  copyrightOwner: 'The lakeflow-cdk authors',
  defaultReleaseBranch: 'main',
  packageManager: javascript.NodePackageManager.NPM,
  minNodeVersion: '20.0.0',

  // Newer projen and fast-check need Node 22, and newer TypeScript is not yet supported by the ts-jest that `init` sets up.
  projenVersion: '~0.104.9',
  typescriptVersion: '~6.0.3',
  projenrcTs: true,
  projenrcTsOptions: { runner: typescript.TypeScriptRunner.tsx() },

  deps: [
    'cron-parser@^5.10.7',
    'jiti@^2.7.0',
    'smol-toml@^1.9.1',
    // These two are built into dist/. They are listed all the same, so that an audit of dependencies sees them.
    // Only patches: src/model/read/yaml/tree-builder.ts says why.
    'yaml@~2.9.1',
    'zod@^4.6.7',
  ],
  peerDeps: ['constructs@^10.5.0'],
  devDeps: [
    ...['@types/jest@^30', 'ajv@^8', 'cdk8s@^2', 'fast-check@^4.11.1', 'tsx@^4'],
    // Playwright cannot drive a Firefox that it has not patched, and Puppeteer needs Node 22 from 25 on.
    ...['axe-core@^4.14.1', 'playwright-core@^1.66.1', 'puppeteer-core@^24'],
    // The report's page is bundled when the package is built, so its libraries are not installed with it.
    ...['@dagrejs/dagre@^3.1.5', 'esbuild@^0.28.2', 'preact@^11.3.0'],
  ],
  bin: { 'lakeflow-cdk': 'bin/lakeflow-cdk.js' },
  autoDetectBin: false,

  sampleCode: false,
  depsUpgrade: false,
  clobber: false,
  release: false,
  github: false,
  eslint: false,
  biome: true,
  biomeOptions: {
    biomeConfig: {
      files: {
        includes: [
          ...['src/**', 'test/**', 'examples/**', 'scripts/**', 'bin/**', '.projenrc.ts', '!**/generated'],
          // What a release recorded stays as it was.
          '!test/release/*/*',
        ],
      },
      formatter: { indentStyle: 'space', indentWidth: 2, lineWidth: 120 },
      javascript: { formatter: { quoteStyle: 'single' } },
      // `${...}` in a plain string is the bundle's own reference syntax.
      // The rule on specificity takes any two selectors that end in `li` or `th` to be about one element.
      linter: { rules: { suspicious: { noTemplateCurlyInString: 'off' }, style: { noDescendingSpecificity: 'off' } } },
      // Tests are not type-checked, and some run only with a CLI, so the linter has to see a name that is gone.
      overrides: [
        {
          includes: ['test/**'],
          javascript: {
            globals: ['afterAll', 'afterEach', 'beforeAll', 'beforeEach', 'describe', 'expect', 'jest', 'test'],
          },
          linter: {
            rules: { correctness: { noUndeclaredVariables: 'error' }, suspicious: { noImplicitAnyLet: 'off' } },
          },
        },
      ],
    },
  },
  tsconfig: {
    exclude: [PAGE],
    compilerOptions: {
      target: 'es2022',
      lib: ['es2023'],
      module: 'node16',
      types: ['node'],
      skipLibCheck: true,
      isolatedModules: true,
      stripInternal: true,
      inlineSourceMap: false,
      inlineSources: false,
    },
  },
  jestOptions: {
    jestVersion: '^30',
    junitReporting: false,
    updateSnapshot: javascript.UpdateSnapshot.NEVER,
    jestConfig: {
      collectCoverage: false,
      moduleNameMapper: {
        '^lakeflow-cdk$': '<rootDir>/src/index.ts',
        '^typescript$': '<rootDir>/test/support/typescript.js',
      },
      // A recorded example's package has the name of today's.
      modulePathIgnorePatterns: ['<rootDir>/test/release/[^/]+/examples/'],
      globalSetup: '<rootDir>/test/support/compile.js',
      testEnvironment: '<rootDir>/test/support/environment.js',
      testTimeout: 300_000,
      // By default jest leaves one core idle, which is half of a small machine.
      maxWorkers: '100%',
      // In jest's sandbox, each look-up of a global goes through a proxy. These are passed to each module instead.
      sandboxInjectedGlobals: [
        ...['Array', 'Boolean', 'Date', 'Error', 'JSON', 'Map', 'Math', 'Number', 'Object', 'Reflect', 'RegExp'],
        ...['Set', 'String', 'Symbol', 'WeakMap'],
      ],
    },
  },
});

project.deps.removeDependency('ts-jest');
(project.jest as javascript.Jest).config.transform = { '\\.tsx?$': '<rootDir>/test/support/transform.js' };

project.package.addVersion('0.1.0');
project.package.addField('files', ['bin', 'dist', 'lib/**/*.d.ts', 'API.md', 'CHANGELOG.md', 'docs']);
project.package.addField('main', 'dist/index.js');
project.package.addField('exports', {
  '.': { types: './lib/index.d.ts', default: './dist/index.js' },
  './package.json': './package.json',
});
// An install from a git URL has no lib/ until this builds it. An unpacked tarball has nothing to build.
project.package.setScript(
  'prepare',
  `node -e "process.exit(+require('fs').existsSync('tsconfig.json'))" || node scripts/prepare.js`,
);
project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');
project.gitignore.exclude('.databricks/');

new JsonFile(project, 'examples/tsconfig.json', {
  obj: {
    extends: '../tsconfig.json',
    compilerOptions: { noEmit: true, rootDir: '..', paths: { 'lakeflow-cdk': ['../src/index.ts'] } },
    include: ['../src/**/*.ts', '**/*.ts'],
    exclude: [`../${PAGE}`],
  },
});

new JsonFile(project, `${PAGE}/tsconfig.json`, {
  obj: {
    extends: '../../../tsconfig.json',
    compilerOptions: {
      noEmit: true,
      rootDir: '../..',
      lib: ['es2023', 'dom'],
      module: 'preserve',
      jsx: 'react-jsx',
      jsxImportSource: 'preact',
    },
    include: ['.'],
    exclude: [],
  },
});

// What runs the compiled command compiles first. Jest does that in its global setup.
const COMPILE = 'node scripts/compile.js';
project.compileTask.reset(COMPILE);
project.testTask.reset();
// The tests make much short-lived data, and a larger young generation spares the garbage collector.
project.testTask.exec('node --max-semi-space-size=64 node_modules/jest/bin/jest.js --ci', { receiveArgs: true });
project.tasks.tryFind('test:update')?.reset('jest --updateSnapshot', { receiveArgs: true });

function task(name: string, description: string, ...commands: string[]): void {
  const steps = commands.map((exec, index) => ({ exec, receiveArgs: index === commands.length - 1 }));
  project.addTask(name, { description, steps });
}
const suite = (name: string): string => `jest --ci --testMatch '<rootDir>/test/${name}/*.suite.ts'`;

task('lint', 'Check the format and lint all code', 'biome ci --error-on-warnings');
task('typecheck', 'Type-check the source and the examples', 'tsc -p examples', `tsc -p ${PAGE}`);
task('examples', 'Synthesize the examples', COMPILE, 'tsx scripts/synth-examples.ts');
task('generate', 'Regenerate all generated files', 'tsx scripts/generate-schema.ts', 'tsx scripts/generate-docs.ts');
task(
  'generate:schema',
  'Regenerate the types from the output of `databricks bundle schema`',
  'tsx scripts/generate-schema.ts',
);
task('generate:zones', "Regenerate the list of Java's time zone ids", 'tsx scripts/generate-zones.ts');
task('test:shared', 'Run the suites that need the reference data in ../shared', suite('shared'));
task('test:install', 'Install the package as users do, and use it', suite('install'));
task('conformance', 'Compare with the Databricks CLI in DATABRICKS_CLI or on the PATH', suite('conformance'));
project.addTask('conformance:record', {
  description: "Record that CLI's answers for our own inputs, which `npm test` reads",
  env: { LAKEFLOW_CDK_RECORD: '1' },
  exec: `${suite('conformance')} --testNamePattern 'our own inputs'`,
});
task(
  'test:workspace',
  'Run preflight and stages with the Databricks CLI, against minilake and a stub',
  suite('workspace'),
);
project.addTask('workspace:record', {
  description: "Record that CLI's answers to preflight, which `npm test` reads",
  env: { LAKEFLOW_CDK_RECORD: '1' },
  exec: `${suite('workspace')} --testPathPatterns scenarios`,
});
task(
  'test:browser',
  "Drive the report's page in the browsers in CHROMIUM and FIREFOX, or on the PATH",
  suite('browser'),
);
task('test:spark', 'Run the generated freshness check on Spark, and compare with its parser', suite('spark'));
task('test:dbt', 'Compare the reader of dbt projects with real dbt', suite('dbt'));
task('test:workflows', 'Check our workflow, and the one that init writes, with actionlint', suite('workflows'));
task('screenshot', "Retake the docs' picture of the report", COMPILE, 'tsx scripts/screenshot.ts');
task('bench', 'Time synth and validate beside other tools', COMPILE, 'tsx scripts/bench/run.ts');

new YamlFile(project, '.github/workflows/ci.yml', {
  obj: {
    name: 'ci',
    on: { push: { branches: ['main'] }, pull_request: {} },
    permissions: { contents: 'read' },
    jobs: {
      ci: {
        'runs-on': 'ubuntu-latest',
        strategy: { matrix: { node: [20, 22, 24] } },
        steps: [
          { uses: 'actions/checkout@v7' },
          { uses: 'actions/setup-node@v7', with: { 'node-version': '${{ matrix.node }}', cache: 'npm' } },
          { uses: 'actions/setup-python@v7', with: { 'python-version': '3.11' } },
          { run: "pip install 'pyspark>=3.5'" },
          { run: 'bash .ci/run' },
        ],
      },
      conformance: {
        'runs-on': 'ubuntu-latest',
        // Without a version, the action installs the latest release.
        strategy: { 'fail-fast': false, matrix: { cli: [OLDEST_CLI, ''] } },
        steps: [
          { uses: 'actions/checkout@v7' },
          { uses: 'actions/setup-node@v7', with: { 'node-version': 22, cache: 'npm' } },
          { uses: 'databricks/setup-cli@main', with: { version: '${{ matrix.cli }}' } },
          { run: 'npm ci' },
          // Naming the CLI makes its absence a failure, and not a skip.
          { run: 'DATABRICKS_CLI="$(command -v databricks || echo missing)" npm run conformance' },
          { run: 'pipx install minilake==1.9.0' },
          { run: 'npm run test:workspace' },
        ],
      },
    },
  },
});

project.synth();
