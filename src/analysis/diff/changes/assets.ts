import { basename, join, relative } from 'node:path';
import { memo, memoByText } from '../../../base/memo';
import type { BundleSource } from '../../../model/bundle';
import { assetsIn } from '../../../model/files/assets';
import { LIMITS } from '../../../model/limits';
import { comparableText } from '../../../model/write/generated-files';
import type { Effect } from '../effect';
import type { SideResource } from '../sides';

/** The text of a file by its path from the root. Many jobs share one asset. */
const textsOf = memo(({ files, root }: BundleSource) =>
  memoByText((path) => {
    const file = join(root, path);
    return files.kindOf(file) === 'file' ? comparableText(files.read(file, LIMITS.fileBytes).toString()) : undefined;
  }),
);

/** The assets of a resource that keep their path and get another text, as with a new version of their package. */
export function diffAssets({ fields, member: { source: before } }: SideResource, after: BundleSource): Effect[] {
  const paths = new Set(assetsIn(fields, before).map(({ file }) => relative(before.root, file)));
  return [...paths].flatMap((path): Effect[] => {
    const [was, now] = [before, after].map((source) => textsOf(source)(path));
    const isChanged = now !== undefined && now !== was;
    return isChanged ? [{ kind: 'asset-changed', text: `runs another version of the asset ${basename(path)}` }] : [];
  });
}
