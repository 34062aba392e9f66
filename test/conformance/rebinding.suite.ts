import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../src/base/shell';
import { folder, NOTEBOOK, runProcess, writeFiles } from '../support';
import { committed, git } from '../support/project';
import { CLI, onPath, TOOLS, withShell } from './real-cli';

const available = CLI && TOOLS.every(onPath);
if (!available)
  process.stderr.write(`SKIPPED the commands of diff: they need the Databricks CLI, and ${TOOLS.join(', ')}\n`);

const TARGETS = { dev: { mode: 'development' }, prod: {} };
const job = (name, path = '/Workspace/a') => ({
  name,
  permissions: [{ level: 'CAN_VIEW', group_name: 'users' }],
  tasks: [{ task_key: name, notebook_task: { notebook_path: path } }],
});
const yaml = (name, resources, targets = TARGETS) => ({ bundle: { name }, resources, targets });

/** An app whose job has two triggers, and so a companion. */
const app = (id, props = '{}') => `import * as cdk from 'lakeflow-cdk';
const bundle = new cdk.Bundle('shop');
new cdk.Target(bundle, 'dev', { mode: 'development' });
new cdk.Target(bundle, 'prod');
const job = new cdk.Job(bundle, '${id}', { ...${props}, companionJobs: true });
new cdk.NotebookTask(job, 'load', { notebookPath: '/Workspace/a' });
new cdk.Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
new cdk.FileArrivalTrigger(job, 'files', { url: '/Volumes/a/b/c/' });
export default bundle;
`;

/** The scripts in what diff prints as text, by their targets. */
function scriptsOf(root, ...args) {
  const { stdout } = runProcess(root, ['diff', ...args]);
  const found = stdout.matchAll(/^To keep .* in (.*), run this.*\n\n(\(\n[\s\S]*?\n\))$/gm);
  return Object.fromEntries([...found].map(([, target, script]) => [target, script]));
}

/** Calls `work` with a workspace, to which `deploy` deploys some folders and returns what that creates and deletes. */
function inProject(root, work) {
  return withShell(root, (workspace, shell) => {
    const succeed = async (script) => {
      const { accepted, stdout, stderr } = await shell(script);
      expect(accepted ? '' : `${script}\n${stderr}`).toBe('');
      return stdout;
    };
    const deploy = async (target, ...folders) => {
      for (const path of folders)
        await succeed(`cd ${shellWord(path)} && databricks bundle deploy --auto-approve -t ${shellWord(target)}`);
      return workspace.events.splice(0).sort();
    };
    return work({ workspace, shell, succeed, deploy });
  });
}

(available ? describe : describe.skip)('the commands that diff prints', () => {
  describe('for a renamed job, whose notebook is renamed too', () => {
    const side = (key) => ({
      'databricks.yml': yaml('shop', { jobs: { [key]: job('load', `./${key}.py`) } }),
      [`${key}.py`]: NOTEBOOK,
    });
    const afterRename = (work) => {
      const root = committed(folder(side('orders')));
      return inProject(root, async (tools) => {
        expect(await tools.deploy('prod', '.')).toEqual(['create job 1']);
        rmSync(join(root, 'orders.py'));
        writeFiles(root, side('sales'));
        return work({ ...tools, root, scripts: scriptsOf(root, '--git', 'HEAD') });
      });
    };

    test('without them, the deploy deletes it and creates another', () =>
      afterRename(async ({ deploy }) => expect(await deploy('prod', '.')).toEqual(['create job 2', 'delete job 1'])));

    test('with them, the deploy updates it, even once the branch has moved on and in a fresh clone', () =>
      afterRename(async ({ root, scripts, succeed, deploy, workspace }) => {
        git(root, 'add', '--all');
        git(root, 'commit', '--message', 'rename');
        rmSync(join(root, '.databricks'), { recursive: true });
        const before = structuredClone(workspace.jobs);
        expect(await succeed(scripts.prod)).toContain('orders is 1\n');
        // Neither unbind nor bind touches the job, or what ties it to a bundle.
        expect(workspace.jobs).toEqual(before);
        expect(await deploy('prod', '.')).toEqual([]);
        expect(workspace.jobs[0].tasks[0].notebook_task.notebook_path).toMatch(/\/sales$/);
        expect(git(root, 'worktree', 'list').trim().split('\n')).toHaveLength(1);
      }));

    test('they change nothing where it is not deployed, or when they are run again', () =>
      afterRename(async ({ root, scripts, shell, succeed, deploy }) => {
        const refusal = { accepted: false, stderr: expect.stringContaining('is not deployed') };
        expect(await shell(scripts.dev)).toMatchObject(refusal);
        await succeed(scripts.prod);
        expect(await shell(scripts.prod)).toMatchObject(refusal);
        expect(await deploy('prod', '.')).toEqual([]);
        expect(git(root, 'worktree', 'list').trim().split('\n')).toHaveLength(1);
      }));

    test('the new configuration cannot unbind the old key, and after a bind alone the deploy deletes the job', () =>
      afterRename(async ({ shell, succeed, deploy, workspace }) => {
        const bundle = (command) => `databricks bundle ${command} -t prod`;
        expect(JSON.parse(await succeed(bundle('summary -o json'))).resources.jobs.orders.id).toBe('1');
        expect((await shell(bundle('deployment unbind orders'))).stderr).toContain('no such resource: orders');
        expect((await shell(bundle('deployment bind sales 1'))).stderr).toContain('use --auto-approve');
        await succeed(bundle('deployment bind sales 1 --auto-approve'));
        await shell(bundle('deploy'));
        expect(workspace.events).toContain('delete job 1');
        expect(await deploy('prod', '.')).toContain('create job 2');
      }));
  });

  describe('for a job that moves between bundles', () => {
    const [A, B] = ["team's a", '-b $HOME'];
    const files = (a, b) => ({
      [`${A}/databricks.yml`]: yaml('a', { jobs: { stays: job('stays'), ...a } }),
      [`${B}/databricks.yml`]: yaml('b', { jobs: { other: job('other'), ...b } }),
    });
    const afterMove = (target, work) => {
      const root = committed(folder(files({ orders: job('orders') }, {})));
      return inProject(root, async (tools) => {
        await tools.deploy(target, A, `./${B}`);
        const id = tools.workspace.jobs.findIndex(({ name }) => name.endsWith('orders')) + 1;
        writeFiles(root, files({}, { orders: job('orders') }));
        return work({ ...tools, root, id });
      });
    };

    test('without them, the deploys delete it and create another', () =>
      afterMove('prod', async ({ deploy, id }) =>
        expect(await deploy('prod', `./${B}`, A)).toEqual(['create job 4', `delete job ${id}`]),
      ));

    test.each(['dev', 'prod'])('with them, the other bundle takes it over in %s', (target) =>
      afterMove(target, async ({ root, id, succeed, deploy, workspace }) => {
        await succeed(scriptsOf(root, '--git', 'HEAD')[target]);
        expect(workspace.jobs[id - 1].deployment.metadata_file_path).toContain(`/a/${target}/`);
        expect(await deploy(target, `./${B}`, A)).toEqual([]);
        expect(workspace.jobs[id - 1].deployment.metadata_file_path).toContain(`/b/${target}/`);
      }),
    );

    test('they leave it with its bundle if the other has made its own already', () =>
      afterMove('prod', async ({ root, shell, deploy }) => {
        await deploy('prod', `./${B}`);
        expect((await shell(scriptsOf(root, '--git', 'HEAD').prod)).stderr).toContain('orders is deployed already');
        git(root, 'checkout', '--', A);
        expect(await deploy('prod', A)).toEqual([]);
      }));

    test('they work when its bundle is gone, and the new one has never been deployed', () =>
      afterMove('prod', async ({ root, succeed, deploy }) => {
        git(root, 'checkout', '--', '.');
        rmSync(join(root, A), { recursive: true });
        writeFiles(root, { 'c/databricks.yml': yaml('c', { jobs: { stays: job('stays'), sales: job('orders') } }) });
        await succeed(scriptsOf(root, '--git', 'HEAD').prod);
        expect(await deploy('prod', 'c')).toEqual([]);
      }));
  });

  describe("for an app's job and its companion", () => {
    const afterRename = (prepare, work, props = undefined) => {
      const root = folder({ 'bundle.ts': app('orders') });
      expect(runProcess(root, ['synth']).status).toBe(0);
      return inProject(prepare(root), async (tools) => {
        for (const target of ['dev', 'prod']) expect(await tools.deploy(target, '.')).toHaveLength(2);
        writeFiles(root, { 'bundle.ts': app('sales', props) });
        return work({ ...tools, scripts: scriptsOf(root) });
      });
    };

    test('they work in one target after another', () =>
      afterRename(committed, async ({ scripts, succeed, deploy, workspace }) => {
        for (const target of ['dev', 'prod']) {
          await succeed(scripts[target]);
          expect(await deploy(target, '.')).toEqual([]);
        }
        expect(workspace.jobs.slice(2)).toMatchObject([
          { name: 'sales' },
          { tasks: [{ run_job_task: { job_id: 3 } }] },
        ]);
      }));

    test('they work without git, by unbinding before synth', () =>
      afterRename(String, async ({ scripts, succeed, deploy }) => {
        await succeed(scripts.prod);
        expect(await deploy('prod', '.')).toEqual([]);
      }));

    test('the old key needs none', () =>
      afterRename(
        String,
        async ({ scripts, succeed, deploy }) => {
          await succeed('npx --no -- lakeflow-cdk synth');
          expect([scripts, await deploy('prod', '.')]).toEqual([{}, []]);
        },
        "{ key: 'orders' }",
      ));
  });

  test.each([
    [true, []],
    [false, ['main.raw', 'main.raw.files', 'job 1', 'pipeline 1'].map((what) => `delete ${what}`).sort()],
  ])('for a pipeline, a schema, a volume and odd names, from two folders: %s', (isRun, deleted) => {
    const target = "it's $live";
    const resources = (end) => ({
      jobs: {
        [`-1${end}`]: {
          name: 'j',
          tasks: [{ task_key: 'p', pipeline_task: { pipeline_id: `\${resources.pipelines.p${end}.id}` } }],
        },
      },
      pipelines: { [`p${end}`]: { name: `p${end}`, catalog: 'main', schema: 'other', serverless: true } },
      schemas: { [`s${end}`]: { name: 'raw', catalog_name: 'main' } },
      volumes: { [`v${end}`]: { name: 'files', catalog_name: 'main', schema_name: 'raw' } },
    });
    const side = (end) => ({ 'new/databricks.yml': yaml('shop', resources(end), { [target]: {} }) });
    const root = folder(side('a'));
    return inProject(root, async ({ succeed, deploy }) => {
      expect(await deploy(target, 'new')).toHaveLength(4);
      renameSync(join(root, 'new'), join(root, 'old'));
      writeFiles(root, side('b'));
      if (isRun) await succeed(scriptsOf(root, 'old', 'new')[target]);
      const events = await deploy(target, 'new');
      expect(isRun ? events : events.filter((event) => event.startsWith('delete'))).toEqual(deleted);
    });
  });
});
