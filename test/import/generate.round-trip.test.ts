import { join } from 'node:path';
import fc from 'fast-check';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { generateApp } from '../../src/import/generate';
import { loadYamlBundle } from '../../src/model/read/yaml-bundle';
import { resolveTarget, resolveTargets } from '../../src/model/resolve/resolve';
import { compareTargets } from '../../src/project/compare/sameness';
import { CASES } from '../rules/cases';
import { folder } from '../support';
import { typeErrors } from '../support/compiler';
import { deployed, typeScriptIn } from '../support/importing';
import { buildTree, treePlans } from '../support/random-tree';

/** Imports the bundle in a folder, and runs the code in this process. */
function imported(root) {
  const source = loadYamlBundle(root);
  const app = generateApp(source, resolveTargets(source), { folder: root });
  const loaded = new Map();
  const load = (path) => {
    if (!loaded.has(path)) {
      loaded.set(path, {});
      const { outputText } = ts.transpileModule(app.files[path], {
        compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
      });
      const require = (name) =>
        name === 'lakeflow-cdk' ? { ...library, fromThisFile: () => root } : load(`${join(path, '..', name)}.ts`);
      new Function('exports', 'require', outputText)(loaded.get(path), require);
    }
    return loaded.get(path);
  };
  const bundle = load('bundle.ts').default;
  const comparisons = compareTargets(
    source.targets.map(({ name }) => resolveTarget(source, name).bundle),
    source.targets.map(({ name }) => bundle.resolve(name)),
  );
  return {
    ...app,
    bundle,
    differences: [...comparisons.values()].flatMap(({ other }) => other),
    code: app.files['bundle.ts'],
  };
}
const compiles = (apps) => typeErrors(apps.flatMap(({ files }) => typeScriptIn(folder(files))));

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
