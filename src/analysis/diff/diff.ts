import { asMap, compareText, equal, fingerprint, get, groupBy, type Json, type JsonMap } from '../../base/json';
import { counted, listed } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { CAUSE_SUFFIX } from '../../model/companions';
import { hasUnknownTriggers, SINGLE_FORMS } from '../../model/jobs';
import { mapStrings, without } from '../../model/origins';
import { WORKSPACE_FOLDERS } from '../../model/resolve/context';
import { withKnownNamesBesideJobs } from '../known-names';
import { diffTriggers, type Effect } from './diff-triggers';
import { describeDifference, differences, show } from './differences';

/** One line of a diff: the same thing happening to one or more resources in one or more targets. */
export interface Change {
  /** A permanent id for the kind of change, such as `deleted`. */
  readonly kind: string;
  readonly danger: boolean;
  readonly targets: readonly string[];
  /** The resources, each as `jobs.orders`. Empty for a setting of the bundle. */
  readonly resources: readonly string[];
  readonly message: string;
}

interface Placed extends Effect {
  readonly section?: string;
  readonly key?: string;
}

/** How many different lines one topic may take before they are told as one. */
const DISTINCT_LINES = 10;
const CAUSE_PARAMETER = new RegExp(String.raw`\.\w+${CAUSE_SUFFIX}\b`, 'g');
/** The settings that say where a deployment's state is. With another value, deploy starts afresh. */
const IDENTITY = ['bundle.name', 'workspace.host', 'workspace.root_path'];
/** The fields that only repeat others. */
const DERIVED = ['volume_path'];
/** The fields that cannot be updated in place, so that the CLI deletes the resource and creates it again. */
const RECREATES: Readonly<Record<string, readonly string[] | undefined>> = {
  schemas: ['name', 'catalog_name', 'storage_root'],
  volumes: ['catalog_name', 'schema_name', 'storage_location', 'volume_type'],
  pipelines: ['storage'],
  registered_models: ['name', 'catalog_name', 'schema_name', 'storage_location'],
};

function fieldEffects(section: string, before: JsonMap, after: JsonMap): Effect[] {
  return differences(before, after).map((difference) => {
    const [list, , ...rest] = difference.path;
    if (RECREATES[section]?.includes(list)) {
      return {
        kind: 'recreated',
        danger: true,
        topic: list,
        text: `${describeDifference(difference)}, so it will be deleted and created anew, without what it holds`,
      };
    }
    const field =
      list === 'tasks' ? `tasks.${rest[0] === 'depends_on' ? rest[0] : rest.join('.')}` : difference.path.join('.');
    return {
      kind: 'changed',
      text: describeDifference(difference),
      topic: `${field} ${difference.before === undefined} ${difference.after === undefined}`,
    };
  });
}

function compareResource(section: string, before: JsonMap, after: JsonMap): Effect[] {
  if (equal(before, after)) return [];
  const lostIdentity = section === 'jobs' && before.run_as !== undefined && after.run_as === undefined;
  // A list of triggers that is still a reference cannot be told in words, so it is compared like any other field.
  const inWords =
    section === 'jobs' && !hasUnknownTriggers(before) && !hasUnknownTriggers(after)
      ? [...SINGLE_FORMS, 'triggers']
      : [];
  const apart = [...inWords, ...(lostIdentity ? ['run_as'] : []), ...DERIVED];
  const identity = Object.values(asMap(before.run_as)).map(show).join();
  return [
    ...(lostIdentity
      ? [
          {
            kind: 'run-as-removed',
            danger: true,
            text: `loses its run_as, but Databricks keeps running it as ${identity}; name the new identity`,
          },
        ]
      : []),
    ...(inWords.length ? diffTriggers(before, after) : []),
    ...fieldEffects(section, without(before, apart), without(after, apart)),
  ];
}

/** For each key that goes, the new key that it most likely became: the only one with the same content, name or tasks. */
function likelyRenames(before: JsonMap, after: JsonMap): Map<string, string> {
  const renames = new Map<string, string>();
  const gone = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  const added = new Set(gone.length ? Object.keys(after).filter((key) => !Object.hasOwn(before, key)) : []);
  for (const trait of [
    (one: Json) => without(one, ['name', ...DERIVED]),
    (one: Json) => (/Untitled$|^\[dev .*\] $/.test(String(get(one, 'name'))) ? undefined : get(one, 'name')),
    // With companions, a job's tasks read a parameter that is named after its key.
    (one: Json) =>
      mapStrings(get(one, 'tasks') as Json, `${CAUSE_SUFFIX}}}`, (text) => text.replace(CAUSE_PARAMETER, '')),
  ]) {
    const candidates = groupBy(added, (key) => fingerprint(trait(after[key])));
    for (const key of added.size ? gone.filter((one) => !renames.has(one) && trait(before[one]) !== undefined) : []) {
      const matches = candidates.get(fingerprint(trait(before[key])))?.filter((one) => added.has(one));
      if (matches?.length !== 1) continue;
      renames.set(key, matches[0]);
      added.delete(matches[0]);
    }
  }
  return renames;
}

function compareSection(section: string, before: JsonMap, after: JsonMap): Placed[] {
  const renames = likelyRenames(before, after);
  const renamed = new Set(renames.values());
  const loss = section === 'jobs' ? 'its run history' : 'what it holds';
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].sort(compareText).flatMap((key) => {
    const [was, now] = [get(before, key), get(after, key)];
    let effects: Effect[];
    if (was === undefined) effects = renamed.has(key) ? [] : [{ kind: 'added', text: 'is added' }];
    else if (now !== undefined) effects = compareResource(section, asMap(was), asMap(now));
    else if (!renames.has(key)) effects = [{ kind: 'deleted', danger: true, text: `will be deleted, with ${loss}` }];
    else {
      const successor = renames.get(key) as string;
      const text = `seems to be renamed to ${successor}, so it will be deleted and created anew, without ${loss}; keep the old key to avoid that`;
      effects = [
        { kind: 'renamed', danger: true, text },
        ...compareResource(section, without(was, ['name']), without(after[successor], ['name'])),
      ];
    }
    return effects.map((effect) => ({ ...effect, section, key }));
  });
}

/** The settings that matter in themselves. Variables and `run_as` show where they are used. */
function settingsOf(bundle: ResolvedBundle): JsonMap {
  const { root_path: root, host } = bundle.workspace ?? {};
  const derived = Object.entries(WORKSPACE_FOLDERS).flatMap(([field, folder]) =>
    get(bundle.workspace, field) === `${root}/${folder}` ? field : [],
  );
  const lookups = Object.entries(asMap(bundle.variables)).flatMap(([name, variable]) =>
    get(variable, 'lookup') ? [[name, { lookup: get(variable, 'lookup') }]] : [],
  );
  return {
    ...without(bundle, ['target', 'resources', 'include', 'run_as']),
    workspace: { ...without(bundle.workspace, [...derived, 'host']), ...(host && { host: host.replace(/\/+$/, '') }) },
    variables: Object.fromEntries(lookups),
  };
}

function compareTarget(before: ResolvedBundle | undefined, after: ResolvedBundle | undefined): Placed[] {
  if (!after)
    return [
      {
        kind: 'target-removed',
        danger: true,
        text: 'the target is removed; what it deployed keeps running until it is destroyed',
      },
    ];
  const settings = (before ? differences(settingsOf(before), settingsOf(after)) : []).map((difference): Placed => {
    // A host may have come from a profile all along, whereas a state path that is not written has a known default.
    const field = difference.path.join('.');
    const moves =
      field === 'workspace.state_path' ||
      (IDENTITY.includes(field) && difference.before !== undefined && difference.after !== undefined);
    const text = `the bundle ${describeDifference(difference)}`;
    return moves
      ? {
          kind: 'deployment-moved',
          danger: true,
          text: `${text}; deploy may create everything anew and leave the old resources running`,
        }
      : { kind: 'setting-changed', text };
  });
  const sections = new Set([...Object.keys(before?.resources ?? {}), ...Object.keys(after.resources)]);
  return [
    ...(before ? settings : [{ kind: 'target-added', text: 'the target is new' }]),
    ...[...sections].flatMap((section) =>
      compareSection(section, asMap(get(before?.resources, section)), asMap(get(after.resources, section))),
    ),
  ];
}

function toLine(effects: readonly Placed[]): Omit<Change, 'targets'> {
  const [{ kind, danger = false, section, key, text }] = effects;
  if (section === undefined) return { kind, danger, resources: [], message: text };
  const keys = [...new Set(effects.map((effect) => effect.key as string))];
  const noun = section.replace(/(?<=x|ch)es$|s$/, '').replaceAll('_', ' ');
  const one = section === 'jobs' ? key : `the ${noun} ${key}`;
  const many =
    keys.length <= 3
      ? `each of the ${section.replaceAll('_', ' ')} ${listed(keys)}`
      : `each of ${counted(keys.length, noun)} (${listed(keys, 'and', 2)})`;
  const alike = effects.every((effect) => effect.text === text);
  const message =
    keys.length === 1
      ? `${one} ${text}`
      : alike
        ? `${many} ${text}`
        : `${many} changes, not all alike: ${key} ${text} (diff --all shows the rest)`;
  return { kind, danger, resources: keys.map((name) => `${section}.${name}`), message };
}

/** Effects with the same words share a line, and so do those of one topic if they would take many, unless `all`. */
function toLines(effects: readonly Placed[], all: boolean): Omit<Change, 'targets'>[] {
  return [...groupBy(effects, ({ section, kind, topic }) => `${section} ${kind} ${topic}`).values()].flatMap(
    (topic) => {
      const lines = [...groupBy(topic, ({ text }) => text).values()];
      const isFleet = lines.length > DISTINCT_LINES && new Set(topic.map(({ key }) => key)).size > DISTINCT_LINES;
      return (isFleet && !all ? [topic] : lines).map(toLine);
    },
  );
}

/** What changes from one set of resolved targets to another, dangers first. A change of layout alone is none. */
export function diff(before: readonly ResolvedBundle[], after: readonly ResolvedBundle[], all = false): Change[] {
  const names = [...new Set([...after, ...before].map(({ target }) => target.name))];
  const lines = names.flatMap((name) => {
    const [was, now] = [before, after]
      .map((side) => side.find(({ target }) => target.name === name))
      .map((bundle) => bundle && withKnownNamesBesideJobs(bundle));
    return toLines(compareTarget(was, now), all).map((line) => ({ line, name }));
  });
  return [...groupBy(lines, ({ line }) => `${line.message}\0${line.resources}`).values()]
    .map((same) => ({ ...same[0].line, targets: same.map(({ name }) => name) }))
    .sort((a, b) => Number(b.danger) - Number(a.danger));
}
