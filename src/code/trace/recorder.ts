import type { CodePlace } from '../program';
import type { DataFact, FactKinds, Feature, Placed, WriteMode } from './facts';
import { HOLE, isWhole, STAMP } from './text';

const REMOTE = /^(?:s3[an]?|abfss?|wasbs?|gs|r2|adl):\/\/[^/]/;
/** Where files are that no other task is meant to find. */
const SCRATCH = /^(?:file:|(?:dbfs:|\/dbfs)?\/(?:tmp|local_disk0|Workspace|dev)(?:\/|$))/;
/** A folder may have a dot in its name too. */
const EXTENSION =
  /\.(?:[ct]sv|\w{0,2}json\w?|parquet|txt|text|log|dat|xml|avro|orc|gz|bz2|zst|zip|tar|xlsx?|pdf|ya?ml|pkl|whl)$/i;
const PARTITION = new RegExp(`/(?:\\w{1,100}=${HOLE}|[\\w-]{0,100}${STAMP}).*`, 's');

const isAbsolute = (path: string): boolean => REMOTE.test(path) || /^(?:dbfs:)?\/[^/]/.test(path);

/** A URL may hold a key and its secret, as in `s3a://key:secret@bucket`. They are no part of the folder's name. */
const withoutCredentials = (path: string): string => path.replace(/^(\w+:\/\/)[^/@:]*:[^@]*@/, '$1');

/** The folder that a path is or is in. Unset if that is not certain. */
function folderOf(written: string, isFile: boolean): string | undefined {
  // A partition whose value is not known, or a name made of the time, stands for the folder above, as a wildcard does.
  const path = withoutCredentials(written)
    .replace(/(?<=[^:/])\/{2,}/g, '/')
    .replace(PARTITION, '/*');
  const [fixed] = path.split(/[*?[{]/, 1);
  const folder = fixed !== path || isFile ? fixed.slice(0, fixed.lastIndexOf('/') + 1) : path;
  const isCertain = isWhole(folder) && (isWhole(path) || /\.[A-Za-z]\w{0,7}$/.test(path));
  return isCertain && isAbsolute(folder) ? folder : undefined;
}

/** Takes down the facts of one task or pipeline. */
export class Recorder {
  readonly facts: { [Kind in keyof FactKinds]: (FactKinds[Kind] & Placed)[] } = {
    data: [],
    doubts: [],
    unnamedReads: [],
    parameters: [],
    widgets: [],
    settings: [],
    features: [],
    files: [],
    imports: [],
    notebookCalls: [],
    taskValues: [],
    secrets: [],
    variables: [],
    commandLines: [],
    references: [],
    setups: [],
  };
  /** The line that is being read. */
  place: CodePlace = { file: '', line: 1 };
  /** How many branches that cannot be decided, and handlers of errors, are around it. */
  guards = 0;
  /** Above zero in code that may never be called. A write there is a doubt, and nothing is a link. */
  probing = 0;
  /** Code has run that cannot be seen. It may have made views and widgets. */
  hasMissed = false;
  /** All Python so far has parsed. */
  isSound = true;
  /** How many tables, folders and doubts have come up. */
  noted = 0;
  /** What is known to be read or written. To see it again in a probe is no doubt. */
  private readonly names = new Set<string>();
  private readonly sureUses = new Map<Feature, { shown: string; place: CodePlace }>();

  /** Does something that may not happen, or whose failure is caught. */
  guarded<T>(action: () => T): T {
    this.guards++;
    const result = action();
    this.guards--;
    return result;
  }

  /** Looks into code that may never be called. */
  probe<T>(action: () => T): T {
    this.probing++;
    const result = action();
    this.probing--;
    return result;
  }

  /** Adds a fact at the line that is being read. */
  note<Kind extends keyof FactKinds>(kind: Kind, fact: FactKinds[Kind]): void {
    const list: (FactKinds[Kind] & Placed)[] = this.facts[kind];
    list.push(Object.assign({ place: this.place, isCertain: !this.guards && !this.probing }, fact));
  }

  /** Notes the use of a feature, unless the line is already sure to use it in the same way. */
  uses(feature: Feature, shown: string): void {
    const last = this.sureUses.get(feature);
    if (last?.shown === shown && last.place.line === this.place.line && last.place.file === this.place.file) return;
    if (!this.guards && !this.probing) this.sureUses.set(feature, { shown, place: this.place });
    this.note('features', { feature, shown });
  }

  /** Notes that more may be written than is known: anything, or a name that fits `within`, which has holes. */
  doubts(reason: string, within?: string): void {
    this.noted++;
    this.note('doubts', { reason, within: within?.replaceAll(STAMP, HOLE) });
  }

  /** Notes that code runs which cannot be seen. */
  misses(reason: string): void {
    this.doubts(reason);
    this.hasMissed = true;
  }

  /** Notes a read or a write of a name that is known in full. */
  touches(fact: DataFact): void {
    this.noted++;
    const id = `${!fact.mode} ${fact.name}`;
    if (!this.probing) {
      this.names.add(id);
      this.note('data', fact);
    } else if (this.names.has(id)) return;
    else if (fact.mode) this.doubts('it writes in a function whose calls cannot be followed', fact.name);
    else this.note('unnamedReads', { feeds: fact.feeds });
  }

  /** A path as Spark and `dbutils` take it. */
  readsPath(path: string, isFile = EXTENSION.test(path), feeds?: string): void {
    const name = SCRATCH.test(path) ? undefined : folderOf(path, isFile);
    if (name) this.touches({ name, feeds });
    else if (!isWhole(path)) this.note('unnamedReads', { feeds });
  }

  /** The same for a write. One file is a change to its folder. */
  writesPath(path: string, mode: WriteMode, isFile = false): void {
    if (SCRATCH.test(path)) return;
    const name = folderOf(path, isFile);
    if (name) this.touches({ name, mode: isFile ? 'change' : mode });
    else
      this.doubts(
        'it writes to a path that is not known',
        isAbsolute(path) ? withoutCredentials(path) + HOLE : `${HOLE}/${HOLE}`,
      );
  }
}
