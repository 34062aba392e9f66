import { join } from 'node:path';
import fc from 'fast-check';
import * as library from 'lakeflow-cdk';
import { EXAMPLE_BUNDLES } from '../../scripts/examples';
import { disk, filesBelow } from '../../src/base/files';
import { mapChildren } from '../../src/model/origins';
import { resourceClassName } from '../../src/schema/names';
import { childType, objectType, resourceType } from '../../src/schema/types';
import { CASES } from '../rules/cases';
import { textsOf } from '../rules/cases/inputs';
import { folder } from '../support';
import { buildTree, treePlans } from '../support/random-tree';
import { BUNDLES, FILES, RESOURCES } from './bundles';
import { YAML_TEXTS } from './yaml-texts';

const textsIn = (root) =>
  Object.fromEntries(
    [...filesBelow(disk, root)].map((path) => [path, disk.read(join(root, path), Infinity).toString()]),
  );

function ruleCases() {
  return Object.entries(CASES).flatMap(([rule, cases]) =>
    cases.flatMap(([, , wrong, right], index) => [
      [`${rule} ${index + 1}`, textsOf(wrong)],
      [`${rule} ${index + 1}, mended`, textsOf(right)],
    ]),
  );
}

/** What synth writes for a bundle, or nothing if it refuses. */
function written(bundle) {
  return bundle.validate().some(({ severity }) => severity === 'error') ? undefined : bundle.render();
}

function randomTrees(count) {
  return fc
    .sample(treePlans, { seed: 13, numRuns: count })
    .map((plan, index) => [`random tree ${index + 1}`, written(buildTree(plan))])
    .filter(([, files]) => files);
}

/** A value of the model as the props that give it. */
function asProps(value, type) {
  if (typeof value !== 'object' || type.kind === 'any') return value;
  if (type.kind !== 'object') return mapChildren(value, (item, key) => asProps(item, childType(type, key)));
  return Object.fromEntries(
    Object.entries(value).map(([field, item]) => [type.fields.get(field).prop, asProps(item, childType(type, field))]),
  );
}

/** An app for each resource class: whole, without any prop, and without each one in turn. */
export function resourceApps() {
  const outdir = folder(FILES);
  return [...objectType('Resources').fields.keys()].flatMap((type) => {
    const name = resourceClassName(type);
    const whole = asProps(type === 'jobs' ? {} : (RESOURCES[type] ?? {}), resourceType(type));
    const variants = [
      ['whole', whole],
      ['without props', {}],
      ...Object.keys(whole).map((prop) => [`without ${prop}`, { ...whole, [prop]: undefined }]),
    ];
    return variants.map(([variant, props]) => {
      const bundle = new library.Bundle('b', { outdir });
      new library.Target(bundle, 'dev', { mode: 'development' });
      new library.Target(bundle, 'prod', { mode: 'production', workspace: { rootPath: '/Workspace/b' } });
      if (type === 'secrets') new library.Variable(bundle, 'token');
      const resource = new (Reflect.get(library, name))(bundle, 'one', props);
      if (type === 'jobs' && variant === 'whole')
        new library.NotebookTask(resource, 'a', { notebookPath: '/Workspace/a' });
      return { name: `${name} ${variant}`, type, bundle };
    });
  });
}

/** The bundles that we wrote ourselves, by group. A group gives each one's name and the text of its files. */
export function ownInputs(trees) {
  return {
    examples: () => EXAMPLE_BUNDLES.map(({ name, root }) => [name, textsIn(root)]),
    'rule cases': ruleCases,
    'resolved values': () => Object.entries(BUNDLES).map(([name, files]) => [name, textsOf(files)]),
    'YAML texts': () => Object.entries(YAML_TEXTS),
    'resource classes': () =>
      resourceApps()
        .filter(({ bundle }) => !bundle.validate().length)
        .map(({ name, bundle }) => [name, { ...FILES, ...bundle.render() }]),
    'random trees': () => randomTrees(trees),
  };
}

/** A scratch folder with these files. It lies some levels down, since a bundle may reach above its root. */
export function laidOut(files) {
  const top = folder(Object.fromEntries(Object.entries(files).map(([path, text]) => [join('up/root', path), text])));
  return { top, root: join(top, 'up/root') };
}
