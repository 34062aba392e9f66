import { bundleName, deployerOf } from '../../model/bundle';
import { resolveTarget } from '../../model/resolve/resolve';
import type { InBundle } from '../code/task-code';
import type { ProjectMember } from './project-target';

/** A bundle that is looked at by itself. */
export function asMember({ source, bundle }: InBundle): ProjectMember {
  return { name: bundleName(source) ?? '', source, bundle };
}

/** The members, and the bundles whose jobs their constructs run, at any remove, where those are not among them. */
export function withNeighbours(members: readonly ProjectMember[]): ProjectMember[] {
  const all = [...members];
  const names = new Set(all.map(({ source }) => bundleName(source)));
  for (const { source, bundle } of all) {
    for (const [name, load] of source.neighbours ?? []) {
      if (names.has(name)) continue;
      names.add(name);
      const other = load();
      if (!other.targets.some((target) => target.name === bundle.target.name)) continue;
      const resolved = resolveTarget(other, bundle.target.name, { user: deployerOf(bundle) });
      all.push({ name, source: other, bundle: resolved.bundle });
    }
  }
  return all;
}
