import { dirname } from 'node:path';
import { disk, foldersUp, isInside, repositoryAround } from '../../base/files';
import { memoByText } from '../../base/memo';
import { type Config, configFileIn, readConfig } from './config';

/** The configurations that hold for something, the outermost first. That one says which project it is in. */
export type Chain = readonly Config[];

/** The configuration files that one command meets. Each is read once. */
export class Configs {
  readonly read = memoByText((file) => readConfig(file));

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

  /** Those that hold for an app or a root file. One that lies under none takes those of the command. */
  of(file: string): Chain {
    for (const folder of [dirname(file), ...this.folders]) if (this.above(folder).length) return this.above(folder);
    return [];
  }
}
