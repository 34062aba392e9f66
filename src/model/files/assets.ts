import { join } from 'node:path';
import { eachString, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import type { BundleSource } from '../bundle';
import { OWN_FOLDER } from '../write/generated-files';

/** Where synth puts the copies of assets, each in a folder of its own. */
export const ASSETS = `${OWN_FOLDER}/assets`;

const ASSET_FOLDER = new RegExp(String.raw`${ASSETS}/[\w-]+(?=/)`, 'g');

/** A place where a resource names the copy of an asset, by its local path or by that in the workspace. */
export interface AssetUse {
  readonly at: Path;
  /** The copy, as an absolute path. */
  readonly file: string;
}

const hasAssets = memo(({ files, root }: BundleSource) => files.kindOf(join(root, ASSETS)) === 'folder');

/** The copies of assets that a resource names, and that are there. */
export function assetsIn(resource: unknown, source: BundleSource): AssetUse[] {
  const uses: AssetUse[] = [];
  eachString(hasAssets(source) ? resource : undefined, ASSETS, (text, at) => {
    for (const path of text.match(ASSET_FOLDER) ?? []) {
      const folder = join(source.root, path);
      const names = source.files.list(folder).filter((name) => !name.startsWith('.') || text.includes(`/${name}`));
      for (const name of names) uses.push({ at: [...at], file: join(folder, name) });
    }
  });
  return uses;
}
