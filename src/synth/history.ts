import type { IConstruct } from 'constructs';
import { equal, getIn, isMap, type JsonMap, type Path } from '../base/json';
import type { Site } from '../base/site';
import { deepCopy, type Origin, originOf, setIn } from '../model/origins';
import { type AppStages, indexedPath, type Sighting, type Step, sight } from '../model/stages';
import type { TargetConfig } from '../model/write/layout';
import { JOB_FIELD_KINDS } from '../schema/trigger-kinds';
import { withAssetNames } from './shipped-files';
import { type DeclaredNode, enclosing, isKind, type ResourceNode } from './tree/nodes';

/** A resource, which need not be a construct: a companion job is none. */
type ResourceName = Pick<ResourceNode, 'resourceType' | 'key'>;

interface RecordedStage {
  readonly step: Step;
  readonly definition: JsonMap;
}

const isBesideSettings = (field: unknown): boolean => field === 'pause_status' || field === 'sql_condition';
const isResource = (owner: object): owner is ResourceName => 'resourceType' in owner;

/** Keeps what the definitions of one target were after each step of synthesis. Only `explain` asks for it. */
export class History implements AppStages {
  document: JsonMap = {};
  private readonly ofBundle: RecordedStage[] = [];
  private readonly ofResource: RecordedStage[] = [];
  private readonly ofMembers = new Map<unknown, RecordedStage[]>();
  private readonly defaultSites = new Set<Site | undefined>();

  constructor(
    readonly target: string,
    /** The type and key of the one resource whose stages are wanted, if any is. */
    private readonly wanted: Path,
  ) {}

  /** Takes what the target has come to. */
  finish(targets: readonly TargetConfig[]): void {
    const { config, header } = targets.find(({ name }) => name === this.target) as TargetConfig;
    this.document = setIn(config, ['targets', this.target], header);
  }

  /** Notes what the definition of the bundle, a resource, a task or a trigger is now. */
  record(owner: DeclaredNode | ResourceName, step: Step, definition: JsonMap): void {
    if (step.layer === 'defaults') this.defaultSites.add((step.origin ?? originOf(definition))?.site);
    // A bundle's configuration is large, and never changed in place.
    if (isKind(owner, 'bundle')) this.ofBundle.push({ step, definition });
    else this.stagesOf(owner)?.push({ step, definition: deepCopy(definition) });
  }

  private stagesOf(owner: DeclaredNode | ResourceName): RecordedStage[] | undefined {
    const [type, key] = this.wanted;
    if (isResource(owner)) return owner.resourceType === type && owner.key === key ? this.ofResource : undefined;
    // The key of a companion starts with that of the job whose trigger it has.
    const { _job: job } = owner as { _job?: ResourceName };
    if (!job || !String(key).startsWith(job.key)) return undefined;
    if (!this.ofMembers.has(owner)) this.ofMembers.set(owner, []);
    return this.ofMembers.get(owner);
  }

  /** The next construct inward that a path leads through in `definition`, with the rest of the path from that. */
  private inner(
    stages: readonly RecordedStage[],
    definition: JsonMap,
    path: Path,
  ): [readonly RecordedStage[], Path] | undefined {
    if (stages === this.ofBundle) return path[0] === 'resources' ? [this.ofResource, path.slice(3)] : undefined;
    const found = indexedPath(definition, path);
    for (let depth = 1; depth <= found.length; depth++) {
      const block = getIn(definition, found.slice(0, depth));
      const member = isMap(block) ? this.ofMembers.get(originOf(block)?.construct) : undefined;
      if (!member || member === stages) continue;
      // In the single form, a schedule's settings stand beside its pause status.
      const isSetting = depth === 1 && JOB_FIELD_KINDS.includes(String(path[0])) && !isBesideSettings(path[1]);
      return [member, isSetting ? path : path.slice(depth)];
    }
    return undefined;
  }

  /** What the stages of a construct held at a place, after those of the construct inside it that has the place. */
  private through(stages: readonly RecordedStage[], last: Path): Sighting[] {
    const paths = pathsThrough(stages, last);
    const seen = stages.map(({ step, definition }, index) => sight(step, definition, paths[index]));
    const inner = stages.map(({ definition }, index) => this.inner(stages, definition, paths[index])).find(Boolean);
    const earlier = inner ? this.through(...inner) : [];
    // Until the inner construct has been put in, the outer one says nothing of it.
    const start = earlier.at(-1)?.value === undefined ? 0 : seen.findIndex(({ value }) => value !== undefined);
    return [...earlier, ...seen.slice(start)];
  }

  at(path: Path): Sighting[] {
    return this.through(this.ofBundle, path).map(({ step, value, origin, inside }) => {
      // A default's libraries reach an environment in a later step than the default's own.
      const layer = step.layer === 'prop' && this.defaultSites.has(origin?.site) ? 'defaults' : step.layer;
      return {
        step: { ...step, layer, origin: withLine(step.origin) },
        value: value && withAssetNames(value),
        origin: withLine(origin),
        inside,
      };
    });
  }
}

/** What a package makes may have no line of the user's, and then takes that of the nearest construct around it. */
function withLine(origin: Origin | undefined): Origin | undefined {
  if (!origin || origin.site.file) return origin;
  const around = enclosing<DeclaredNode>(origin.construct as IConstruct, (one) => !!one._origin?.site.file);
  return around ? { ...origin, site: around._origin.site } : origin;
}

/** The place in each stage that becomes `last` in the last one. Items without keys move when another is removed. */
function pathsThrough(stages: readonly RecordedStage[], last: Path): Path[] {
  const paths = stages.map(() => last);
  for (let index = stages.length - 2; index >= 0; index--)
    paths[index] = earlierPath(stages[index].definition, stages[index + 1].definition, paths[index + 1]);
  return paths;
}

function earlierPath(before: JsonMap, after: JsonMap, path: Path): Path {
  const depth = path.findIndex((step) => typeof step === 'number');
  const [was, now] = [before, after].map((one) =>
    depth < 0 ? undefined : getIn(one, indexedPath(one, path.slice(0, depth))),
  );
  if (!Array.isArray(was) || !Array.isArray(now) || was.length === now.length) return path;
  const index = was.findIndex((item) => equal(item, now[Number(path[depth])]));
  return index < 0 ? path : path.with(depth, index);
}
