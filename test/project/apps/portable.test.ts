import { deserialize, serialize } from 'node:v8';
import { acknowledge, RunJobTask } from 'lakeflow-cdk';
import { pack, unpack } from '../../../src/project/apps/portable';
import { LoadedBundle } from '../../../src/project/loaded-bundle';
import { compile } from '../../../src/synth/compile';
import { render } from '../../../src/synth/render';
import { APP_CASES } from '../../rules/app-cases';
import { folder, notebook, sales } from '../../support';

describe('a bundle that has crossed from its process has the same findings and files', () => {
  function expectSame(bundle) {
    const compiled = compile(bundle);
    const [crossed] = unpack(deserialize(serialize(pack([compiled]))));
    const [here, there] = [compiled, crossed].map(({ source }) => new LoadedBundle(source).validate());
    expect(here).not.toEqual([]);
    expect(there).toEqual(here);
    expect(render(crossed, [])).toEqual(render(compiled, []));
  }

  test.each(Object.entries(APP_CASES).filter(([id]) => id !== 'rule-failed'))('for %s', (_, [, build]) => {
    const made = sales();
    build(made);
    expectSame(made.bundle);
  });

  test('with included YAML, added files, acknowledgements and the jobs of another bundle', () => {
    const outdir = folder({
      'r/j.yml':
        'resources:\n  jobs:\n    j:\n      nmae: j\n      tags: { __proto__: a, v: 1.10 }\n      # lakeflow-cdk acknowledge out-of-range: raised\n      max_concurrent_runs: 5000\n      tasks: [{ task_key: t, notebook_task: { notebook_path: ./gone.py } }]\n',
    });
    const { bundle, job } = sales({ timeout: 5, tags: { a: '${var.nope}' } }, { outdir, include: ['r/*.yml'] });
    bundle.addFile('r/added.yml', 'resources: { jobs: { added: { name: added } } }');
    job.addOverride('max_concurent_runs', 2);
    job.addOverride('queue.enabled', 'maybe');
    acknowledge(notebook(job, 'bad key'), 'invalid-key', 'kept');
    const other = sales();
    Object.defineProperty(other.bundle, 'name', { value: 'other' });
    new RunJobTask(job, 'run', { job: other.job });
    new RunJobTask(other.job, 'back', { job });
    expectSame(bundle);
  });
});
