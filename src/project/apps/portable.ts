// A compiled bundle as data that another process can read, and back.

import { isContainer, type Json, type JsonMap, put } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { isCallSite } from '../../base/site';
import { type BundleSource, bundleName } from '../../model/bundle';
import { type Finding, type Wording, worded } from '../../model/findings';
import type { Mend } from '../../model/mends';
import { childOrigins, mark, markAt, type Origin, originOf } from '../../model/origins';
import { readTeamSchema } from '../../model/read/team-schema';
import { YamlSite } from '../../model/read/yaml/syntax';
import { nextFiles } from '../../model/write/next-files';
import { OUR_SCHEMA } from '../../schema/types';
import type { BundleOutput, CompiledBundle } from '../../synth/compile';
import { isConstruct } from '../../synth/tree/nodes';

/** A wording as it reads for YAML, and for an app. */
type Readings = readonly [yaml: string, app: string];

interface PlainFinding extends Omit<Finding, 'message' | 'hint' | 'mend'> {
  readonly message: Readings;
  readonly hint?: Readings;
  readonly mend?: Mend;
}

interface PlainSource extends Omit<BundleSource, 'schema' | 'files' | 'findings' | 'neighbours'> {
  readonly schemaFile?: string;
  readonly findings: readonly PlainFinding[];
  readonly neighbours: readonly string[];
}

interface PlainCompiled extends Omit<BundleOutput, 'source'> {
  readonly source: PlainSource;
}

/** Bundles, with what a structured clone would lose of them. That does keep it when one object is in two places. */
export interface Packed {
  readonly bundles: readonly PlainCompiled[];
  /** The bundles whose jobs those run, at any remove. */
  readonly neighbours: readonly PlainCompiled[];
  readonly marks: readonly (readonly [object, Origin | undefined, ReadonlyMap<string | number, Origin> | undefined])[];
  readonly yamlSites: readonly object[];
}

const toReadings = (wording: Wording): Readings => [worded(wording), worded(wording, true)];

const fromReadings = ([yaml, app]: Readings): Wording => (yaml === app ? yaml : ({ inApp }) => (inApp ? app : yaml));

function toPlain({ source, neighbours: _compiled, ...rest }: CompiledBundle): PlainCompiled {
  const { schema, files: _, findings, neighbours, ...data } = source;
  return {
    ...rest,
    source: {
      ...data,
      schemaFile: schema.file,
      findings: findings.map(({ message, hint, mend, ...one }) => ({
        ...one,
        mend: mend?.(),
        message: toReadings(message),
        hint: hint ? toReadings(hint) : undefined,
      })),
      neighbours: [...(neighbours?.keys() ?? [])],
    },
  };
}

/** The bundles that these lead to, and that are not among them. */
function neighboursOf(bundles: readonly CompiledBundle[]): CompiledBundle[] {
  const all = [...bundles];
  const names = new Set(all.map(({ source }) => bundleName(source)));
  for (const { neighbours } of all) {
    for (const [name, load] of neighbours) {
      if (!names.has(name)) all.push(load());
      names.add(name);
    }
  }
  return all.slice(bundles.length);
}

export function pack(bundles: readonly CompiledBundle[]): Packed {
  const [marks, yamlSites]: [Packed['marks'][number][], object[]] = [[], []];
  const copyOf = <T>(value: T): T => (isContainer(value) ? (copyOnce(value) as T) : value);
  const copyOnce = memo((value: object): object => {
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [copyOf(key), copyOf(item)]));
    // Of a construct, only its path is needed, and of a call site only the line.
    if (isConstruct(value)) return { node: { path: value.node.path } };
    if (isCallSite(value)) return { file: value.file, line: value.line };
    const copy = Array.isArray(value) ? value.map(copyOf) : {};
    if (!Array.isArray(value))
      for (const [key, item] of Object.entries(value)) put(copy as JsonMap, key, copyOf(item as Json));
    if (value instanceof YamlSite) yamlSites.push(copy);
    const [origin, children] = [originOf(value), childOrigins(value)];
    if (origin || children) marks.push([copy, copyOf(origin), copyOf(children)]);
    return copy;
  });
  const [own, neighbours] = [bundles, neighboursOf(bundles)].map((some) => copyOf(some.map(toPlain)));
  return { bundles: own, neighbours, marks, yamlSites };
}

export function unpack({ bundles, neighbours, marks, yamlSites }: Packed): BundleOutput[] {
  for (const site of yamlSites) Object.setPrototypeOf(site, YamlSite.prototype);
  for (const [container, origin, children = []] of marks) {
    mark(container, origin);
    for (const [key, own] of children) markAt(container, key, own);
  }
  const schemaIn = memoByText((file) => readTeamSchema(file, 'the schema'));
  const fromPlain = ({ source, ...rest }: PlainCompiled): BundleOutput => {
    const { schemaFile, findings, neighbours: names, ...data } = source;
    return {
      ...rest,
      source: {
        ...data,
        schema: schemaFile === undefined ? OUR_SCHEMA : schemaIn(schemaFile),
        files: nextFiles(data.root, rest.otherFiles, data.seesNoFiles === true),
        findings: findings.map(({ message, hint, mend, ...one }) => ({
          ...one,
          mend: mend && (() => mend),
          message: fromReadings(message),
          hint: hint && fromReadings(hint),
        })),
        neighbours: new Map(names.map((name) => [name, () => byName.get(name) as BundleSource])),
      },
    };
  };
  const all = [...bundles, ...neighbours].map(fromPlain);
  const byName = new Map(all.map(({ source }) => [bundleName(source), source]));
  return all.slice(0, bundles.length);
}
