import { asMap, get, getIn, type JsonMap } from '../../../base/json';
import { listed, quoted } from '../../../base/wording';
import type { ResolvedBundle } from '../../../model/bundle';
import { without } from '../../../model/origins';
import { WORKSPACE_FOLDERS } from '../../../model/resolve/context';
import { departuresBetween, handoversBetween, isUnplaced, LOCATORS, workspaceOf } from '../../project/deployment-place';
import { describeDifference, differences } from '../differences';
import type { Effect } from '../effect';

/** The settings that make up the path of a deployment's state. */
const STATE_SETTINGS = ['bundle.name', 'workspace.root_path', 'workspace.state_path'];

const inWorkspace = (fields: readonly string[]): string[] => fields.map((field) => `workspace.${field}`);

/** The settings that matter in themselves. Variables and `run_as` show where they are used. */
function settingsOf(bundle: ResolvedBundle): JsonMap {
  const workspace = workspaceOf(bundle);
  const derived = Object.entries(WORKSPACE_FOLDERS).flatMap(([field, folder]) =>
    workspace[field] === `${workspace.root_path}/${folder}` ? field : [],
  );
  const lookups = Object.entries(asMap(bundle.variables)).flatMap(([name, variable]) =>
    get(variable, 'lookup') ? [[name, { lookup: get(variable, 'lookup') }]] : [],
  );
  return {
    ...without(bundle, ['target', 'resources', 'include', 'run_as']),
    workspace: without(workspace, derived),
    variables: Object.fromEntries(lookups),
  };
}

/** The settings whose change may keep a deploy from finding its state. */
function movingSettings(before: ResolvedBundle, after: ResolvedBundle): string[] {
  const [was, now] = [before, after].map(workspaceOf);
  const user = getIn(after.workspace, ['current_user', 'userName']);
  return [
    ...(was.state_path === now.state_path ? [] : STATE_SETTINGS),
    ...inWorkspace([...departuresBetween(was, now), ...handoversBetween(was, now, user?.toString())]),
  ];
}

/** The Python functions that define resources. A list that is still a reference stands as its text. */
function loadersOf({ python, experimental }: ResolvedBundle): string[] {
  return [python, experimental?.python].flatMap((block) =>
    typeof block === 'string' ? block : (block?.resources ?? []),
  );
}

function lostLoaders(before: ResolvedBundle, after: ResolvedBundle): Effect[] {
  const kept = loadersOf(after);
  const lost = [...new Set(loadersOf(before))].filter((loader) => !kept.includes(loader));
  const text = `the bundle no longer loads resources from ${listed(lost.map(quoted))}, so deploy deletes those that nothing else defines`;
  return lost.length ? [{ kind: 'python-resources-removed', text }] : [];
}

/** How the settings of a target change. */
export function diffSettings(before: ResolvedBundle, after: ResolvedBundle): Effect[] {
  const moving = movingSettings(before, after);
  const unsure = [before, after].map(workspaceOf).some(isUnplaced) ? inWorkspace(LOCATORS) : [];
  const effects = differences(settingsOf(before), settingsOf(after)).map((difference): Effect => {
    const [setting, text] = [difference.path.join('.'), `the bundle ${describeDifference(difference)}`];
    if (moving.includes(setting))
      return {
        kind: 'deployment-moved',
        text: `${text}; deploy may create everything anew and leave the old resources running`,
      };
    const doubt = unsure.includes(setting) ? '; check that the environment names the same workspace' : '';
    return { kind: 'setting-changed', text: text + doubt };
  });
  return [...lostLoaders(before, after), ...effects];
}
