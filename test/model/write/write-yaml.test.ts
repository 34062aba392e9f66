import fc from 'fast-check';
import { Bundle, Job, Pipeline, Variable } from 'lakeflow-cdk';
import { parse } from 'yaml';
import { readYaml } from '../../../src/model/read/read-yaml';
import { toYaml } from '../../../src/model/write/write-yaml';
import { compile } from '../../../src/synth/compile';
import { notebook } from '../../support';
import { AWKWARD, buildTree, treePlans } from '../../support/random-tree';

test("the writer's layout cache gives the same text as writing without it", () => {
  const text = fc.constantFrom(...AWKWARD, '0', '1', '\u00000\u0000', `${'long '.repeat(300)}key`);
  const scalar = fc.oneof(text, fc.constantFrom(0, 1, -1.5, 2n ** 60n, true, null));
  const map = (value) => fc.dictionary(text, value, { maxKeys: 2, noNullPrototype: true });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 2 }), map(tie('value'))),
  }));
  // Few shapes with many values, so that layouts are used again.
  const job = fc.record(
    {
      name: scalar,
      tasks: fc.array(fc.record({ task_key: fc.constantFrom('a', 'b') }), { maxLength: 2 }),
      newer: value,
    },
    { requiredKeys: ['name'] },
  );
  const notes = [0, 2].map((index) => ({ kind: 'freshness-check', job: `j${index}`, task: 'a' }));
  const sameEitherWay = (document) =>
    expect(toYaml(document, { notes })).toBe(toYaml(document, { notes, layoutCache: false }));
  fc.assert(
    fc.property(fc.array(job, { minLength: 2, maxLength: 8 }), (list) => {
      const resources = { jobs: Object.fromEntries(list.map((one, index) => [`j${index}`, one])) };
      sameEitherWay({ resources, targets: { t: { resources } } });
    }),
    { seed: 20274, numRuns: 400 },
  );
  fc.assert(
    fc.property(treePlans, (plan) => sameEitherWay(compile(buildTree(plan)).document)),
    { seed: 20275, numRuns: 100 },
  );
});

describe('the text', () => {
  test.each(AWKWARD)('%j stays exactly that, as a key and as a value, for the CLI and for YAML 1.1 and 1.2', (text) => {
    const configuration = Object.fromEntries([[text, text]]);
    const bundle = new Bundle('b');
    new Pipeline(bundle, 'p', { configuration });
    const yaml = bundle.render()['databricks.yml'];
    for (const document of [readYaml(yaml, 'x').value, parse(yaml), parse(yaml, { version: '1.1', merge: false })]) {
      expect(Object.entries(document.resources.pipelines.p.configuration)).toEqual([[text, text]]);
    }
  });

  test('any string survives', () => {
    const unit = fc.oneof(
      fc.constantFrom(...' \n\t\r:#-\'"\\{}[]!&*|>%@`,?.01e_\u0085\u00a0\u2028\ufeff'),
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
      fc.constant('a'),
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const holding = (value) => ({
          name: value,
          tags: Object.fromEntries([[text, value]]),
          x: [value, 0, null, [], {}],
        });
        // Resources of one shape share a layout, and each must get its own values in it.
        const jobs = { a: holding(text), b: holding('plain'), c: holding(`${text}.`), d: holding(2n ** 62n) };
        const document = { variables: { v: { default: holding(text) } }, resources: { jobs } };
        expect(readYaml(toYaml(document), 'x').value).toEqual(document);
      }),
      { seed: 20263, numRuns: 5000 },
    );
  });

  test('does not depend on the order of declaration, and has no anchors or folded lines', () => {
    const shared = { description: 'word '.repeat(60).trim(), tags: { b: '1', a: '2' } };
    const [one, other] = [
      ['x', 'y'],
      ['y', 'x'],
    ].map((ids) => {
      const bundle = new Bundle('b');
      for (const id of ids) new Variable(bundle, id, { default: 1 });
      for (const id of ids) notebook(new Job(bundle, `job_${id}`, shared), 'a');
      return bundle.render()['databricks.yml'];
    });
    expect(one).toBe(other);
    expect(one.split(`description: ${shared.description}\n`)).toHaveLength(3);
    expect(one).not.toMatch(/[&*]\w/);
  });
});
