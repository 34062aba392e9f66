import { type Change, diff } from '../analysis/diff/diff';
import { diffLinks } from '../analysis/diff/diff-links';
import { displayPath } from '../base/files';
import { getIn, groupBy } from '../base/json';
import { loadIfThere } from './load';
import type { LoadedBundle } from './loaded-bundle';
import { type Pair, projectOf } from './pairs';
import type { ProjectFacts } from './project';

/** Which target is compared, if only one, and whether each different change gets a line. */
interface Scope {
  readonly only?: string;
  readonly all?: boolean;
}

/** What changes in each target, or in just one. */
function changesBetween(before: LoadedBundle | undefined, after: LoadedBundle, { only, all }: Scope = {}): Change[] {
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

function leaving({ source }: LoadedBundle, only: string | undefined): Change[] {
  const targets = source.targets.map(({ name }) => name).filter((name) => name === (only ?? name));
  const message = `the bundle in ${displayPath(source.root)} has left the project; what it deployed keeps running, unmanaged, until it is destroyed`;
  return targets.length ? [{ kind: 'bundle-removed', danger: true, resources: [], message, targets }] : [];
}

/** What the changes do to links, with the targets as `place` names them. */
function linkChanges(
  pairs: readonly Pair[],
  facts: ProjectFacts,
  { only, all = false }: Scope,
  place: (bundle: string, target: string) => string,
): Change[] {
  const [before, after] = [projectOf(pairs, 'before', facts), projectOf(pairs, 'after', facts)];
  const names = new Set(after.bundles.flatMap(({ source }) => source.targets.map(({ name }) => name)));
  const found = [...names]
    .filter((name) => name === (only ?? name))
    .flatMap((name) => diffLinks(before.target(name), after.target(name), all).map((change) => ({ ...change, name })));
  return [...groupBy(found, ({ message }) => message).values()].map((same) => ({
    kind: same[0].kind,
    danger: true,
    resources: [...new Set(same[0].units.map(({ section, key }) => `${section}.${key}`))],
    message: same[0].message,
    targets: [...new Set(same.flatMap(({ name, units }) => units.map(({ member }) => place(member.name, name))))],
  }));
}

/** What changes in the chosen bundles, dangers first. With several, each target is told as `bundle/target`. */
export function changesInProject(pairs: readonly Pair[], facts: ProjectFacts, scope: Scope): Change[] {
  const chosen = pairs.filter(({ isChosen }) => isChosen);
  const place = (bundle: string, target: string): string => (chosen.length > 1 ? `${bundle}/${target}` : target);
  const own = chosen.flatMap(({ name, before, after }) =>
    (after ? changesBetween(before, after, scope) : leaving(before as LoadedBundle, scope.only)).map((change) => ({
      ...change,
      targets: change.targets.map((target) => place(name, target)),
    })),
  );
  return [...own, ...linkChanges(pairs, facts, scope, place)].sort((a, b) => Number(b.danger) - Number(a.danger));
}
