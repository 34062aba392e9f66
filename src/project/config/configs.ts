import { basename, dirname, join } from 'node:path';
import { disk, type Files, foldersUp, isInside, realPath, repositoryAround } from '../../base/files';
import { memoByText } from '../../base/memo';
import { CONFIG_NAMES, type Config, configFileIn } from './config';

/** The configurations that hold for something, the outermost first. That one says which project it is in. */
export type Chain = readonly Config[];

/** The configuration in a file. Throws {@link ValidationError} if it is wrong. */
export function readConfig(file: string, files: Files = disk): Config {
  // zod is heavy, and a bundle without the file has no use for it.
  const { parseConfig }: typeof import('./config-format') = require('./config-format');
  return parseConfig(file, files);
}

/** The configuration files that one command meets. Each is read once. */
export class Configs {
  /** The folder that each link leads to. */
  private readonly links = new Map<string, string>();

  readonly read = memoByText((file) => {
    const config = readConfig(file);
    const other = CONFIG_NAMES.find((name) => name !== basename(file) && disk.kindOf(join(config.folder, name)));
    if (other) config.refuse([{ at: [], message: `there is also a ${other} in this folder`, hint: 'join the two' }]);
    return config;
  });

  /** Those in a folder and above it, up to the root of its repository, or of the command's if that holds it. */
  readonly above = memoByText((start): Chain => {
    const own = repositoryAround(this.folders.at(-1) as string);
    const top = own && isInside(own, start) ? own : repositoryAround(start);
    return foldersUp(start)
      .filter((folder) => !top || isInside(top, folder))
      .flatMap((folder) => configFileIn(disk, folder) ?? [])
      .reverse()
      .map(this.read);
  });

  /** `folders` are those that the command was given, and then the one that it runs in. */
  constructor(private readonly folders: readonly string[]) {}

  /** Notes a link to a folder. What lies there is also under the configurations above the link. */
  addLink(link: string): void {
    if (!isInside(realPath(link), realPath(dirname(link)))) this.links.set(link, realPath(link));
  }

  /** Those that hold for a root file, or for an app and its root file. What lies under none takes those of the command. */
  of(...files: readonly string[]): Chain {
    const links = [...this.links].flatMap(([link, real]) => (files.some((file) => isInside(real, file)) ? link : []));
    const own = [...new Set([...files, ...links].flatMap((path) => this.above(dirname(path))))];
    return own.length ? own : (this.folders.map(this.above).find(({ length }) => length) ?? []);
  }
}
