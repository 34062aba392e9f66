import { type Change, diff } from '../analysis/diff/diff';
import { getIn } from '../base/json';
import { loadIfThere } from './load';
import type { LoadedBundle } from './loaded-bundle';

/** What changes in each target, or in just one. */
export function changesBetween(
  before: LoadedBundle | undefined,
  after: LoadedBundle,
  { only, all }: { only?: string; all?: boolean } = {},
): Change[] {
  const isDefault = ({ source }: LoadedBundle, name: string): boolean =>
    getIn(source.document, ['targets', name, 'default']) === true;
  const now = after.models(only);
  const promoted = now
    .map(({ target }) => target.name)
    .filter((name) => before && isDefault(after, name) && !isDefault(before, name));
  const message = 'this is now the default target';
  return [
    ...diff(before?.models(only) ?? [], now, all),
    ...promoted.map((name) => ({ kind: 'setting-changed', danger: false, resources: [], message, targets: [name] })),
  ];
}

/** What writing a bundle's root file would change, beside the one on disk. Nothing, if that cannot be read. */
export function changesOnDisk(bundle: LoadedBundle): Change[] {
  const onDisk = loadIfThere(bundle.source.rootFile, { schema: bundle.source.schema });
  return onDisk?.source.incomplete ? [] : changesBetween(onDisk, bundle);
}
