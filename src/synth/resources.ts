import { asMap, get, type JsonMap, put } from '../base/json';
import { quoted } from '../base/wording';
import { DECLARED } from '../model/data-notes';
import { describeOrigin, mark, originOf, setIn } from '../model/origins';
import { merge, selectTarget } from '../model/resolve/merge';
import { NAMES_SINCE } from '../schema/cli-changes';
import { pascalCase, resourceClassName } from '../schema/names';
import { type ObjectType, objectType, resourceType } from '../schema/types';
import { type Draft, withPart } from './drafts';
import { convertProps, convertRaw, type PropTable, propsOf } from './props/convert';
import { type Evaluation, isInTarget } from './props/evaluation';
import { type DefaultedTable, withDefaults } from './props/layers';
import { applyOverrides } from './props/overrides';
import { enclosing, type GroupNode, isKind, type ResourceEntry, type ResourceNode } from './tree/nodes';

/** The props that every resource deals with itself. */
const RESOURCE_PROPS = ['key', 'onlyIn'];

const RAW: PropTable = { name: 'RawResource', props: new Map(), own: [...RESOURCE_PROPS, 'type', 'definition'] };

/** The props of a job or a pipeline. A default cannot give what tells one from another. */
export function defaultedTable(
  kind: 'job' | 'pipeline',
  { own = [], instead = {} }: Partial<PropTable> = {},
): DefaultedTable {
  const [type, absent] = [objectType(pascalCase(kind)), Object.keys(instead)];
  const props = propsOf(type, [...absent, 'name', 'id']);
  const defaults = { name: `the ${kind} defaults`, props, own: [...DECLARED, ...own], instead };
  return {
    name: type.name,
    props: propsOf(type, absent),
    own: [...RESOURCE_PROPS, ...defaults.own],
    instead,
    kind,
    defaults,
  };
}

const PIPELINE = defaultedTable('pipeline');

function finished(resource: ResourceNode, definition: JsonMap, evaluation: Evaluation): ResourceEntry[] {
  evaluation.history?.record(resource, { layer: 'prop' }, definition);
  return [[resource.key, mark(applyOverrides(definition, resource, evaluation), resource._origin)]];
}

/** The entry of a resource whose props are the fields of its type. */
export function defineResource(resource: ResourceNode, evaluation: Evaluation): ResourceEntry[] {
  const { resourceType: type, _props, _origin: origin } = resource;
  const since = objectType('Resources').fields.get(type)?.since;
  if (since) evaluation.shared.cliFloors.add(since);
  const table = { name: resourceClassName(type), props: (resourceType(type) as ObjectType).props, own: RESOURCE_PROPS };
  const definition = evaluation.once(resource, () => convertProps(_props, table, { evaluation, origin }));
  return finished(resource, definition, evaluation);
}

/** The entry of a resource that is written as it is in YAML. */
export function defineRawResource(resource: ResourceNode, evaluation: Evaluation): ResourceEntry[] {
  const { resourceType: type } = resource;
  const since = objectType('Resources').hidden.has(type) && NAMES_SINCE.get(`Resources.${type}`);
  if (since) evaluation.shared.cliFloors.add(since);
  convertProps(resource._props, RAW, { evaluation, origin: resource._origin }); // For its report of any stray prop.
  return finished(resource, convertRaw(resource, evaluation), evaluation);
}

/** The props of a job or a pipeline over its defaults, with a name. */
export function namedDefinition(resource: ResourceNode, table: DefaultedTable, evaluation: Evaluation): JsonMap {
  const definition = withDefaults(resource, resource._props, table, evaluation);
  definition.name ??= resource.key;
  const step = { layer: 'library', reason: 'without a `name`, the key is the name' } as const;
  evaluation.history?.record(resource, step, definition);
  return definition;
}

/** The entry of a pipeline. */
export function definePipeline(pipeline: ResourceNode, evaluation: Evaluation): ResourceEntry[] {
  const definition = evaluation.once(pipeline, () => namedDefinition(pipeline, PIPELINE, evaluation));
  return finished(pipeline, definition, evaluation);
}

function resourcesIn(evaluation: Evaluation): JsonMap {
  const sections: JsonMap = {};
  for (const resource of evaluation.shared.resources) {
    if (!isInTarget(resource, evaluation)) continue;
    const section = asMap(get(sections, resource.resourceType));
    put(sections, resource.resourceType, section);
    const file = enclosing<GroupNode>(resource, (scope) => isKind(scope, 'group') && scope._file !== undefined)?._file;
    for (const [key, definition] of resource._entries(evaluation)) {
      if (file) evaluation.shared.groupFiles.set(`${resource.resourceType}.${key}`, file);
      const first = get(section, key);
      if (first === undefined) put(section, key, definition);
      else
        evaluation.report(
          'duplicate-key',
          originOf(definition) ?? resource._origin,
          `the key ${quoted(key)} is also used by ${describeOrigin(originOf(first))}`,
          'change one id, or set `key` on one of them',
        );
    }
  }
  return sections;
}

/** Adds the resources. Included files can set the mode and presets too, and triggers follow those. */
export function addResources(draft: Draft, included: readonly JsonMap[]): Draft {
  const { name, header, config, evaluation } = draft;
  const whole = included.reduce(
    (sum, file) => merge(sum, setIn(file, ['resources'], undefined)),
    setIn(config, ['targets', name], header),
  );
  evaluation.settings = selectTarget(whole, name);
  const resources = resourcesIn(evaluation);
  return withPart(draft, 'resources', Object.keys(resources).length ? setIn(config, ['resources'], resources) : config);
}
