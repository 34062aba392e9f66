import { rmSync, symlinkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Bundle, Deadline, Duration, Job, NotebookTask, RunJobTask, Schedule, Target } from 'lakeflow-cdk';
import { EXAMPLE_BUNDLES as EXAMPLES } from '../../scripts/examples';
import { disk, pathFrom } from '../../src/base/files';
import { groupBy } from '../../src/base/json';
import { clisSince } from '../../src/model/cli-versions';
import { uploadOf } from '../../src/model/files/upload';
import { mapResources, mapStrings, without } from '../../src/model/origins';
import { readTeamSchema } from '../../src/model/read/team-schema';
import { withoutAssumed } from '../../src/model/resolve/api-defaults';
import { loadYaml } from '../../src/project/load';
import { copyOfBundle, DATA, list, publicBundles, withData } from '../shared/data';
import { folder, REPOSITORY, run, writeFiles } from '../support';
import { acceptanceBundles } from './acceptance';
import { AT_DEPLOY } from './allowed';
import { askAboutTargets } from './answers';
import { FILES, RESOURCES } from './bundles';
import { compare, loadFor, notAllowed, valueDifferences, withReasons, withUploadedPaths } from './compare';
import { laidOut, ownInputs, resourceApps } from './inputs';
import { CLI, cliVersion, printedBy, withCopy } from './real-cli';
import { writeRecording } from './recording';
import { withWorkspace } from './stub-workspace';
import { clashBundles, PATHS, uploadBundles } from './uploads';

const CHECKOUT = process.env.DATABRICKS_CLI_SOURCE;
const RECORDING = process.env.LAKEFLOW_CDK_RECORD === '1';
const TOO_OLD = 'version constraint not satisfied';

jest.setTimeout(1_200_000);
const say = (line) => process.stderr.write(`${line}\n`);

/** Declares tests that need something, or says that they are skipped. */
function given(need, name, lack, declare) {
  if (need) return describe(name, declare);
  say(`SKIPPED ${name}: ${lack}`);
  test.skip(name, declare);
}

const cli = { version: '', schemaFile: '', schema: undefined };

/** The differences in one target. That an error of ours is one at deploy is borne out by `bundle plan`. */
async function judge(bundle, root, answer) {
  let differences = compare(root, answer, { version: cli.version });
  if (notAllowed(differences).length && !notAllowed(compare(root, answer, cli)).length)
    differences = withReasons(differences.map((one) => ({ ...one, goneWithItsSchema: true })));
  if (!differences.some(({ reason }) => reason === AT_DEPLOY)) return { answer, differences };
  const { accepted } = await withCopy({ ...bundle, deploying: true }, (_, ask) =>
    ask(['bundle', 'plan', '-t', answer.target], answer.variables),
  );
  const doubted = (one) => (accepted && one.reason === AT_DEPLOY ? { ...one, reason: undefined } : one);
  return { answer, differences: differences.map(doubted) };
}

/** Maps a list, with as many items under way as there are cores. */
async function onEveryCore(items, work) {
  const [results, queue] = [[], items.entries()];
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}

/** Runs each target of each bundle, prints the counts, and expects no difference that is not allowed. */
async function expectAgreement(group, bundles) {
  const ask = async (bundle) =>
    (await askAboutTargets(bundle, (root, answer) => judge(bundle, root, answer))).map((one) => ({ bundle, ...one }));
  const runs = (await onEveryCore(bundles, ask)).flat();
  const reasons = runs.flatMap(({ differences }) => [
    ...new Set(differences.map(({ reason }) => reason ?? 'NOT ALLOWED')),
  ]);
  say(
    `${group}: ${runs.length} runs on CLI ${cli.version}, which accepts ${runs.filter(({ answer }) => answer.accepted).length}`,
  );
  for (const [reason, { length }] of groupBy(reasons, String)) say(`  ${length}: ${reason}`);
  const refused = runs.filter(({ differences }) => differences.some(({ kind }) => kind === 'error'));
  say(`  We give an error in ${refused.length} of those that it accepts.`);
  expect(runs.length).toBeGreaterThan(0);
  expect(
    runs.flatMap(({ bundle, answer, differences }) =>
      notAllowed(differences).map((one) => `${bundle.name}, ${answer.target}: ${JSON.stringify(one)}`),
    ),
  ).toEqual([]);
  return runs;
}

/** The bodies of the `jobs/create` calls of one deploy by the jobs' keys, and the jobs that we resolve. */
function deploy(root, target) {
  return withCopy({ root, deploying: true }, async (copy, ask) => {
    // The copy builds nothing, so an empty file stands for the wheel.
    const wheel = 'built-1.0-py3-none-any.whl';
    for (const { path } of Object.values(loadYaml(root).model(target).artifacts ?? {}))
      writeFiles(copy, { [`${path}/dist/${wheel}`]: '' });
    const { accepted, stderr, jobs } = await ask(['bundle', 'deploy', '-t', target]);
    expect(accepted ? '' : stderr).toBe('');
    const model = loadFor(copy, cli).model(target);
    const resolved = mapStrings(
      withUploadedPaths(model, copy).jobs,
      '*.whl',
      () => `${model.workspace.artifact_path}/.internal/${wheel}`,
    );
    const keyOf = ({ name }) => Object.keys(resolved).find((key) => resolved[key].name === name);
    return { created: Object.fromEntries(jobs.map((job) => [keyOf(job), job])), resolved };
  });
}

given(CLI, 'conformance', 'there is no Databricks CLI in DATABRICKS_CLI or on the PATH', () => {
  beforeAll(async () => {
    cli.version = await cliVersion();
    cli.schemaFile = join(folder({ 'schema.json': await printedBy('bundle', 'schema') }), 'schema.json');
    cli.schema = readTeamSchema(cli.schemaFile, 'the CLI');
  });

  describe('we agree on our own inputs', () => {
    const groups = Object.entries(ownInputs(RECORDING ? 25 : 300));
    const agreed = [];

    test.each(groups)('%s', async (group, inputs) => {
      agreed.push(
        await expectAgreement(
          group,
          inputs().map(([name, files]) => ({ name, files, ...laidOut(files) })),
        ),
      );
    });

    afterAll(() => {
      if (!RECORDING || agreed.length < groups.length) return;
      // `npm test` has only our schema, so what needs this CLI's own is left out.
      const inputs = [...groupBy(agreed.flat(), ({ bundle }) => bundle)].filter(([, runs]) =>
        runs.every(({ differences }) => differences.every(({ goneWithItsSchema }) => !goneWithItsSchema)),
      );
      writeRecording(
        cli.version,
        inputs.map(([{ name, files }, runs]) => ({ name, files, answers: runs.map(({ answer }) => answer) })),
      );
    });
  });

  test('if synth says nothing, `bundle validate --strict` passes, for every resource class', async () => {
    const quiet = resourceApps().filter(({ bundle }) => !bundle.validate().length);
    const failures = [];
    for (const { name, type, bundle } of quiet) {
      await withCopy({ ...laidOut({ ...FILES, ...bundle.render() }), keepFloor: true }, async (_, ask) => {
        for (const target of ['dev', 'prod']) {
          const { accepted, stderr } = await ask(['bundle', 'validate', '--strict', '-t', target], { token: 'x' });
          // For a class that is newer than this CLI, synth has written a floor.
          if (!accepted && !(stderr.includes(TOO_OLD) && !(type in RESOURCES)))
            failures.push(`${name}, ${target}: ${stderr}`);
        }
      });
    }
    say(`strict: ${quiet.length * 2} runs of apps about which synth says nothing`);
    expect(failures).toEqual([]);
    expect(quiet.map(({ type }) => type)).toEqual(expect.arrayContaining(Object.keys(RESOURCES)));
  });

  // A bundle that looks up a job needs another deployed first, and has its test below.
  describe.each(EXAMPLES.filter(({ isApp }) => isApp))('the example $name', ({ root }) => {
    test.each(loadYaml(root).source.targets)('creates the jobs that we resolve for $name', async ({ name }) => {
      const { created, resolved } = await deploy(root, name);
      const ids = Object.keys(created);
      const withIds = mapStrings(resolved, '${resources.', (text) =>
        text.replace(/\$\{resources\.(jobs|pipelines)\.([\w-]+)\.id\}/, (_, type, key) =>
          type === 'jobs' ? `${ids.indexOf(key) + 1}` : 'pipeline-1',
        ),
      );
      const sent = Object.entries(withIds).map(([key, job]) => [key, without(job, ['permissions', 'lifecycle'])]);
      const differences = valueDifferences({ jobs: Object.fromEntries(sent) }, { jobs: created });
      expect(ids.length).toBeGreaterThan(0);
      // An id is a number once it is put in.
      expect(
        notAllowed(withReasons(differences)).filter(
          ({ path, ours, theirs }) => !(/job_id$/.test(path) && +ours === theirs),
        ),
      ).toEqual([]);
    });
  });

  test.each(['wheel', 'shared-construct'])('the example %s passes `bundle validate --strict`', (name) =>
    withCopy({ root: join(REPOSITORY, 'examples', name) }, async (_, ask) => {
      for (const target of ['dev', 'prod'])
        expect(await ask(['bundle', 'validate', '--strict', '-t', target])).toMatchObject({ accepted: true });
    }),
  );

  test('a deadline with a timestampColumn passes `bundle validate --strict`, and deploys its check', async () => {
    const bundle = new Bundle('shop');
    new Target(bundle, 'prod');
    const load = new Job(bundle, 'load');
    new Schedule(load, 'daily', { cron: '0 0 2 * * ?', timezone: 'UTC' });
    new NotebookTask(load, 'n', {
      notebookPath: '/Workspace/load',
      writes: ['shop.gold.sales'],
      takes: Duration.hours(1),
    });
    new Deadline(bundle, 'finance', {
      tables: ['shop.gold.sales'],
      cron: '0 0 7 * * ?',
      timezone: 'Europe/Warsaw',
      maxAge: Duration.hours(6),
      timestampColumn: 'loaded_at',
      emailNotifications: { onFailure: ['finance@example.com'] },
    });
    const root = folder(bundle.render());
    expect(await withCopy({ root }, (_, ask) => ask(['bundle', 'validate', '--strict', '-t', 'prod']))).toMatchObject({
      accepted: true,
    });
    const { schedule, tasks } = (await deploy(root, 'prod')).created.finance_deadline;
    expect(schedule).toMatchObject({ quartz_cron_expression: '0 0 7 * * ?', timezone_id: 'Europe/Warsaw' });
    expect(tasks.find(({ task_key }) => task_key === 'fresh_check')).toMatchObject({
      email_notifications: { on_failure: ['finance@example.com'] },
      notebook_task: {
        notebook_path: expect.stringMatching(/files\/lakeflow_cdk\/freshness_check_1$/),
        base_parameters: {
          freshness_table_1: 'shop.gold.sales',
          freshness_column: 'loaded_at',
          freshness_max_age_seconds: '21600',
        },
      },
    });
  });

  test('one job is created with a triggers array in dev, and with a plain schedule in prod', async () => {
    const { root } = EXAMPLES.find(({ name }) => name === 'dev-and-prod');
    const [dev, prod] = [(await deploy(root, 'dev')).created.orders, (await deploy(root, 'prod')).created.orders];
    const daily = { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'Europe/Warsaw' };
    expect([dev.name, dev.schedule, dev.triggers]).toEqual([
      '[dev deployer] orders',
      undefined,
      [
        { pause_status: 'UNPAUSED', table_update: { table_names: ['sales_dev.raw.orders'], condition: 'ALL_UPDATED' } },
        { pause_status: 'PAUSED', schedule: daily },
      ],
    ]);
    expect([prod.name, prod.schedule, prod.triggers]).toEqual([
      'orders',
      { ...daily, pause_status: 'UNPAUSED' },
      undefined,
    ]);
  });

  describe.each(['dev', 'prod'])('jobs across bundles, in %s', (target) => {
    const team = (name, key, jobName = key) => {
      const bundle = new Bundle(name);
      new Target(bundle, 'dev', { mode: 'development' });
      new Target(bundle, 'prod', { presets: { namePrefix: `${name}: ` } });
      const job = new Job(bundle, key, { name: jobName });
      new NotebookTask(job, 'a', { notebookPath: '/Workspace/a' });
      return { bundle, job };
    };
    /** Deploys bundles one after another to one workspace, and returns what each deploy printed if it failed. */
    const deployAll = (...inputs) =>
      withWorkspace(async (workspace) => {
        const refusals = [];
        for (const input of inputs) {
          const { accepted, stderr } = await withCopy({ ...input, deploying: true, workspace }, (_, ask) =>
            ask(['bundle', 'deploy', '-t', target]),
          );
          refusals.push(accepted ? '' : stderr);
        }
        const started = workspace.jobs.flatMap(({ tasks }) =>
          tasks.flatMap(({ run_job_task: call }) => (call ? workspace.jobs[call.job_id - 1].name : [])),
        );
        return { refusals, started };
      });
    const filesOf = ({ bundle }) => laidOut(bundle.render());

    test('the lookup of a RunJobTask finds the job, once its bundle is deployed', async () => {
      const [theirs, ours] = [team('theirs', 'load', 'load "${bundle.target}"'), team('ours', 'report')];
      new RunJobTask(ours.job, 'run', { job: theirs.job });
      expect(await deployAll(...[ours, theirs, ours].map(filesOf))).toEqual({
        refusals: [expect.stringContaining('does not exist'), '', ''],
        started: [target === 'dev' ? '[dev deployer] load "dev"' : 'theirs: load "prod"'],
      });
    });

    test('a target that does not run the job deploys without it', async () => {
      const [theirs, ours] = [team('theirs', 'load'), team('ours', 'report')];
      new RunJobTask(ours.job, 'run', { job: theirs.job, onlyIn: ({ name }) => name !== target });
      expect((await deployAll(filesOf(ours))).refusals).toEqual(['']);
    });

    test('a lookup stops the deploy if it lacks the prefix or finds two jobs, even if nothing uses it', async () => {
      const [theirs, ours] = [team('theirs', 'load'), team('ours', 'report')];
      new NotebookTask(new Job(theirs.bundle, 'twin', { name: 'load' }), 'a', { notebookPath: '/Workspace/a' });
      const lookingUp = (name) => {
        ours.bundle.addOverride('variables.id.lookup.job', name);
        return filesOf(ours);
      };
      const whole = target === 'dev' ? '[dev deployer] load' : 'theirs: load';
      expect((await deployAll(filesOf(theirs), lookingUp('load'), lookingUp(whole))).refusals).toEqual([
        '',
        expect.stringContaining("named 'load' does not exist"),
        expect.stringContaining('there are 2 instances'),
      ]);
    });

    test('the two teams of the example deploy in the order that graph gives', async () => {
      const order = (
        await run(REPOSITORY, ['graph', 'examples/two-teams', '-t', target, '--format', 'text'])
      ).stdout.match(/(?<=^ {2}\d\. ).*/gm);
      expect(await deployAll(...order.map((name) => ({ root: join(REPOSITORY, 'examples/two-teams', name) })))).toEqual(
        {
          refusals: ['', ''],
          started: [target === 'dev' ? '[dev deployer] rates' : 'rates'],
        },
      );
    });
  });

  test.each([undefined, '>= 999.0.0', '>= 1.13.0'])(
    'a version floor of %s stops a CLI if and only if it is older',
    async (floor) => {
      const bundle = new Bundle('b', { databricksCliVersion: floor });
      new Target(bundle, 'dev', { previews: ['multiple-triggers'] });
      const job = new Job(bundle, 'j');
      new NotebookTask(job, 'a', { notebookPath: '/Workspace/a' });
      for (const hour of [6, 18]) new Schedule(job, `at${hour}`, { cron: `0 0 ${hour} * * ?`, timezone: 'UTC' });
      const running = { document: { bundle: { databricks_cli_version: cli.version } } };
      const isOlder = clisSince(running, floor?.slice('>= '.length) ?? '1.15.0') === 'none';
      const input = { ...laidOut(bundle.render()), keepFloor: true, deploying: true };
      const { stderr, jobs } = await withCopy(input, (_, ask) => ask(['bundle', 'deploy']));
      expect([stderr.includes(TOO_OLD), jobs.length]).toEqual([isOlder, isOlder ? 0 : 1]);
    },
  );

  test('it uploads the files that we say it does', async () => {
    const counts = { uploaded: 0, left: 0 };
    for (const files of uploadBundles(150)) {
      const root = folder(files);
      const { stdout } = await withCopy({ root, deploying: true }, (_, ask) =>
        ask(['bundle', 'sync', '--dry-run', '-o', 'json']),
      );
      const { put = [] } = JSON.parse(stdout.split('\n')[0]);
      const loaded = loadYaml(root);
      const { obstacleTo } = uploadOf({ bundle: loaded.model('default'), source: loaded.source });
      const ours = PATHS.filter((path) => !obstacleTo(join(root, path)));
      expect([files, ours]).toEqual([files, PATHS.filter((path) => put.includes(path))]);
      counts.uploaded += ours.length;
      counts.left += PATHS.length - ours.length;
    }
    say(`uploads: ${counts.uploaded} files uploaded and ${counts.left} left out, in 150 bundles`);
    expect(Math.min(counts.uploaded, counts.left)).toBeGreaterThan(500);
  });

  test('it stops at the clashes that we find, and otherwise uploads what we say, with no link', async () => {
    let stopped = 0;
    for (const { files, links } of clashBundles(60)) {
      await withCopy({ root: folder(files), deploying: true }, async (copy, ask) => {
        for (const [path, to] of links) symlinkSync(to, join(copy, path));
        const loaded = loadYaml(copy);
        const { clashes, filesAt } = uploadOf({ bundle: loaded.model('default'), source: loaded.source });
        const ours = filesAt(copy).map((file) => pathFrom(copy, file));
        const { stdout, stderr } = await ask(['bundle', 'sync', '--dry-run', '-o', 'json']);
        expect([files, /same remote file/.test(stderr)]).toEqual([files, clashes.length > 0]);
        if (clashes.length) stopped++;
        else expect(JSON.parse(stdout.split('\n')[0]).put.sort()).toEqual(ours);
      });
    }
    say(`clashes: ${stopped} of 60 bundles stop the upload`);
    expect(Math.min(stopped, 60 - stopped)).toBeGreaterThan(10);
  });

  withData('the reference data', () => {
    test('we agree on its cases', async () => {
      const groups = [
        'cli',
        'faults',
        'merge',
        'mistakes',
        'newer',
        'settings',
        ...list('reported').map((name) => `reported/${name}`),
      ];
      const cases = groups
        .flatMap((group) => list(group).map((name) => ({ name: `${group}/${name}`, root: join(DATA, group, name) })))
        .filter(({ root }) => disk.kindOf(join(root, 'databricks.yml')));
      await expectAgreement('reference cases', cases);
    });

    const withTop = (name, root = copyOfBundle(name)) => ({ name, root, top: join(root, '../../../..') });

    test('we agree on the public bundles', async () => {
      await expectAgreement(
        'public bundles',
        publicBundles().map((name) => withTop(name)),
      );
    });

    test('after import and synth of a public bundle, the CLI resolves the same resources', async () => {
      const totals = { bundles: 0, targets: 0, files: 0 };
      const plain = (resources) => mapResources(resources, (one, kind) => withoutAssumed(kind, one));
      for (const bundle of publicBundles().map((name) => withTop(name))) {
        const accepted = async () =>
          (await askAboutTargets(bundle, (_, answer) => answer)).filter((one) => one.accepted);
        const before = await accepted();
        if (!before.length) continue;
        expect([bundle.name, (await run(bundle.root, ['import', '--out', 'app'])).status]).toEqual([bundle.name, 0]);
        for (const file of loadYaml(bundle.root).source.yamlFiles) rmSync(file);
        expect([bundle.name, (await run(bundle.root, ['synth', 'app/bundle.ts'])).status]).toEqual([bundle.name, 0]);
        const after = await accepted();
        for (const { target, resources } of before) {
          const now = after.find((one) => one.target === target);
          expect([bundle.name, target, now && valueDifferences(plain(now.resources), plain(resources))]).toEqual([
            bundle.name,
            target,
            [],
          ]);
        }
        totals.bundles++;
        totals.targets += before.length;
        totals.files += loadYaml(bundle.root).source.yamlFiles.length - 1;
      }
      say(
        `import: ${totals.targets} targets of ${totals.bundles} public bundles, with ${totals.files} files of groups`,
      );
      expect(totals.files).toBeGreaterThan(50);
      expect(totals.bundles).toBeGreaterThan(30);
    });
  });

  given(CHECKOUT, "the CLI's acceptance bundles", 'DATABRICKS_CLI_SOURCE names no checkout of databricks/cli', () => {
    test('we agree on them', async () => {
      await expectAgreement('acceptance bundles', acceptanceBundles(CHECKOUT, folder()));
    });
  });
});
