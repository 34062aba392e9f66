import fc from 'fast-check';
import { loadYamlBundle } from '../../src/model/read/yaml-bundle';
import { CASES } from '../rules/cases';
import { folder } from '../support';
import { compiles, deployed, imported } from '../support/importing';
import { buildTree, treePlans } from '../support/random-tree';

test('random trees go through synth, import and synth again, and give the same model', () => {
  const apps = [];
  fc.assert(
    fc.property(treePlans, (plan) => {
      const root = folder(buildTree(plan).render());
      const app = imported(root);
      expect([app.hatches, app.differences]).toEqual([[], []]);
      expect(deployed(folder(app.bundle.render()))).toEqual(deployed(root));
      apps.push(app);
    }),
    { seed: 20266, numRuns: 100 },
  );
  expect(compiles(apps)).toEqual([]);
});

test("every bundle of the rules' cases that can be read, wrong or right, imports unchanged and compiles", () => {
  const inputs = Object.values(CASES)
    .flat()
    .flatMap(([, , wrong, right]) => [wrong, right])
    .filter((input) => JSON.stringify(input).length < 5000);
  const roots = inputs.map((input) =>
    folder(typeof input === 'string' || input.bundle ? { 'databricks.yml': input } : input),
  );
  const apps = roots.filter((root) => !loadYamlBundle(root).incomplete).map(imported);
  expect(apps.length).toBeGreaterThan(350);
  expect(
    apps.filter(({ differences }) => differences.length).map(({ code, differences }) => ({ code, differences })),
  ).toEqual([]);
  expect(compiles(apps)).toEqual([]);
});
