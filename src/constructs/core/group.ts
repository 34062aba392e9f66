import { posix } from 'node:path';
import type { Construct } from 'constructs';
import { quoted } from '../../base/wording';
import { whyNotGroupFile } from '../../model/write/generated-files';
import { Declaration } from './declaration';

/** The props of a {@link Group}. */
export interface GroupProps {
  /**
   * A YAML file for the group's resources and their overrides, from the bundle's root, such as `resources/sales.yml`.
   * Synth writes it and includes it. Local paths in props still start at the bundle's root.
   *
   * @default - the file of the group around this one, or else `databricks.yml`
   */
  readonly file?: string;
}

/**
 * A scope that adds nothing to keys, so that jobs can be regrouped without being recreated.
 *
 * Use it to give a set of jobs their own defaults, acknowledgements or generated file.
 */
export class Group extends Declaration {
  /** @internal */
  readonly _file?: string;

  constructor(scope: Construct, id: string, props: GroupProps = {}) {
    const file = fileIn(props);
    super(scope, id, 'group', props);
    this._file = file;
  }
}

function fileIn(props: GroupProps): string | undefined {
  const { file, ...others } = props ?? {};
  const [stray] = Object.keys(others);
  if (stray !== undefined) throw new Error(`${quoted(stray)} is not a prop of Group, which has only \`file\``);
  if (file === undefined) return undefined;
  if (typeof file !== 'string') throw new Error('`file` must be a plain string, the same in every target');
  const problem = whyNotGroupFile(file);
  if (problem) throw new Error(`the file ${quoted(file)} of a Group ${problem}`);
  return posix.normalize(file);
}
