import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadYamlBundle } from '../../src/model/read/yaml-bundle';
import { resolveTarget } from '../../src/model/resolve/resolve';

/** The resources of each target of the YAML in a folder. */
export function deployed(root) {
  const source = loadYamlBundle(root);
  return Object.fromEntries(
    source.targets.map(({ name }) => [
      name,
      resolveTarget(source, name, { user: 'deployer@example.com' }).bundle.resources,
    ]),
  );
}

export const typeScriptIn = (root) =>
  readdirSync(root, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => join(root, path));
