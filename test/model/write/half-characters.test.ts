import { readFileSync } from 'node:fs';
import { Job, perTarget, Variable } from '../../../src';
import { notebook, sales, written } from '../../support';

const HALF = '🍰'.slice(0, 1);
const LINES = readFileSync(__filename, 'utf8').split('\n');

/** The findings that stop `render()` after a change to a sound bundle, each with the line that it points at. */
function refusals(change) {
  const app = sales();
  notebook(app.job, 'a');
  change(app);
  try {
    app.bundle.render();
  } catch (error) {
    return error.diagnostics.map((one) => ({ ...one, source: LINES[one.location.line - 1] }));
  }
  return [];
}

describe('half of a character', () => {
  test.each([
    ['a prop', ({ bundle }) => notebook(new Job(bundle, 'j', { description: `cake ${HALF}` }), 'b')],
    ['a key', ({ bundle }) => new Variable(bundle, 'v', { default: { [HALF]: 'a' } })],
    ['one target', ({ bundle }) => new Variable(bundle, 'v', { default: perTarget({ dev: 'a', prod: HALF }) })],
    ['an override', ({ job }) => job.addOverride('description', '🍰'.slice(1))],
    ["an override's path", ({ job }) => job.addOverride(['tasks', 0, 'notebook_task', 'base_parameters', HALF], 'a')],
    ['added YAML', ({ bundle }) => bundle.addFile('more.yml', `# ${HALF}\n`)],
    ['added code', ({ bundle }) => bundle.addFile('more.py', `print("${HALF}")\n`)],
    ["a file's name", ({ bundle }) => bundle.addFile(`${HALF}.py`, '')],
  ])('in %s is an error at its line', (name, change) => {
    expect(refusals(change)).toMatchObject([
      {
        rule: 'invalid-value',
        severity: 'error',
        message: expect.stringMatching(/\\ud[\da-f]{3}" holds half of a character/),
        source: expect.stringContaining(name),
      },
    ]);
  });

  test('in a prop is found without rendering', () => {
    const { bundle, job } = sales({ description: HALF });
    notebook(job, 'a');
    expect(bundle.validate()).toMatchObject([{ rule: 'invalid-value', path: 'sales/orders' }]);
  });

  test('is not a whole one, nor the text of an escape', () => {
    const description = '🍰 \\ud83c';
    const { bundle, job } = sales({ description });
    notebook(job, 'a');
    expect(written(bundle).resources.jobs.orders.description).toBe(description);
  });
});

test.each(['\u2028', '\uffff'])("a file's name cannot hold %j, which would break the header that lists it", (char) => {
  expect(() => sales().bundle.addFile(`a${char}b.py`, '')).toThrow('must be a relative path');
});
