import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { generateApp } from '../../src/import/generate';
import { mapResources } from '../../src/model/origins';
import { loadYamlBundle } from '../../src/model/read/yaml-bundle';
import { withoutAssumed } from '../../src/model/resolve/api-defaults';
import { resolveTarget, resolveTargets } from '../../src/model/resolve/resolve';
import { compareTargets } from '../../src/project/compare/sameness';
import { folder } from '.';
import { typeErrors } from './compiler';

/** The resources of each target of the YAML in a folder, without what the API assumes. */
export function deployed(root) {
  const source = loadYamlBundle(root);
  return Object.fromEntries(
    source.targets.map(({ name }) => [
      name,
      mapResources(resolveTarget(source, name, { user: 'deployer@example.com' }).bundle.resources, (one, kind) =>
        withoutAssumed(kind, one),
      ),
    ]),
  );
}

export const typeScriptIn = (root) =>
  readdirSync(root, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => join(root, path));

/** Imports the bundle in a folder, and runs the code in this process. */
export function imported(root) {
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

export const compiles = (apps) => typeErrors(apps.flatMap(({ files }) => typeScriptIn(folder(files))));
