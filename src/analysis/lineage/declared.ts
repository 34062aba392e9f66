import { getIn, isContainer, type Json } from '../../base/json';
import type { ResolvedBundle } from '../../model/bundle';
import type { DataNote } from '../../model/data-notes';
import { type FoundReference, pureReference, replaceReferences } from '../../model/references';
import { withNames } from '../project/known-names';
import { type DataLink, dataNamed, type Effects } from './links';
import { filledIn, type RunInputs } from './parameters';

function valueIn(bundle: ResolvedBundle, { path: [root, name, ...rest] }: FoundReference): Json | undefined {
  if (root === 'var') return getIn(bundle.variables, [name, 'default', ...rest]);
  return root === 'bundle' || root === 'workspace' ? getIn(bundle, [root, name, ...rest]) : undefined;
}

/** The text of a comment as it is in one target. A variable that holds a list stands for its items. */
export function inTarget(bundle: ResolvedBundle, text: string): string[] {
  const whole = pureReference(text);
  const list = whole && valueIn(bundle, whole);
  const replaced = (): string =>
    replaceReferences(text, (reference) => {
      const value = valueIn(bundle, reference) ?? reference.text;
      return isContainer(value) ? reference.text : String(value);
    });
  return (Array.isArray(list) ? list.map(String) : [replaced()]).map((one) => withNames(bundle, one));
}

/** What some notes declare for a run. A name that is not whole by then leaves a doubt. */
export function declaredBy(
  notes: readonly DataNote[],
  bundle: ResolvedBundle,
  given: RunInputs,
): { links: DataLink[]; doubt?: Effects['doubt'] } {
  const named = notes.flatMap(({ names, origin: { site } }) =>
    names.flatMap((name) => inTarget(bundle, name)).map((name) => ({ data: dataNamed(filledIn(name, given)), site })),
  );
  const unclear = named.find(({ data }) => !data);
  return {
    links: named.flatMap(({ data, site }) => (data ? { ...data, site, how: 'declared' as const } : [])),
    doubt: unclear && { reason: 'it declares a name that is not known in full', site: unclear.site },
  };
}
