// Where a target is deployed: to which workspace, and with its state in which folder there.
import { posix } from 'node:path';
import { asMap, type JsonMap } from '../../base/json';
import { memo } from '../../base/memo';
import type { ResolvedBundle } from '../../model/bundle';
import { WORKSPACE_PATHS } from '../../model/resolve/context';

/** The fields of `workspace` that can each pick a workspace. */
export const LOCATORS = ['host', 'workspace_id', 'azure_workspace_resource_id', 'profile'];
/** Those that say who signs in. */
const IDENTITIES = ['profile', 'client_id', 'azure_client_id', 'google_service_account'];
/** The address of one workspace. Any other host may serve several, of which a profile picks one. */
const OWN_HOST = /^https:\/\/(?:(?:adb-)?\d+\.\d+|dbc-[\da-f-]+)\./;

/** The server of a host, and the ids that a link from the browser has in its query. */
function partsOfHost(host: string): JsonMap {
  const [, server, query] = /^(?:https?:\/\/)?([^/?#]*)[^?#]*\??([^#]*)/i.exec(host) ?? [];
  const found = new URLSearchParams(query);
  const first = (...names: string[]): string => names.map((name) => found.get(name)).find(Boolean) ?? '';
  return {
    host: server.includes('${') ? host : `https://${server.toLowerCase().replace(/:443$/, '')}`,
    workspace_id: first('o', 'w', 'workspace_id'),
    account_id: first('a', 'account_id'),
  };
}

function tidyPath(path: string): string {
  return posix
    .normalize(path)
    .replace(/^\/(?!Workspace\/|Volumes\/)/, '/Workspace/')
    .replace(/\/$/, '');
}

/** The `workspace` of a target, with one spelling for each place. */
export const workspaceOf = memo((bundle: ResolvedBundle): JsonMap => {
  const written = asMap(bundle.workspace);
  const tidy = { ...written, ...(written.host && partsOfHost(String(written.host))) };
  for (const field of ['workspace_id', 'account_id']) tidy[field] = String(written[field] || (tidy[field] ?? ''));
  for (const field of WORKSPACE_PATHS) tidy[field] = tidyPath(String(written[field]));
  tidy.azure_workspace_resource_id = String(written.azure_workspace_resource_id ?? '').toLowerCase();
  return Object.fromEntries(Object.entries(tidy).filter(([, value]) => value !== ''));
});

/** The server that a target names, if it does. */
export function workspaceHost(bundle: ResolvedBundle): string | undefined {
  const { host } = workspaceOf(bundle);
  return typeof host === 'string' && !host.includes('${') ? host.replace('https://', '') : undefined;
}

/** Whether two targets may be deployed to one workspace. */
export const mayShareWorkspace = (...both: ResolvedBundle[]): boolean =>
  new Set(both.map(workspaceHost).filter(Boolean)).size < 2;

const differing = (was: JsonMap, now: JsonMap, fields: readonly string[]): string[] =>
  fields.filter((field) => was[field] && now[field] && was[field] !== now[field]);

/** The fields by which two workspaces are not the same. Beside a host, Azure's id only serves to sign in. */
export function conflictsBetween(was: JsonMap, now: JsonMap): string[] {
  const address = was.host && now.host ? 'host' : 'azure_workspace_resource_id';
  return differing(was, now, [address, 'workspace_id', 'account_id']);
}

/** Whether a target leaves the choice of its workspace to the environment. */
export const isUnplaced = (workspace: JsonMap): boolean => !LOCATORS.some((field) => workspace[field]);

/** The fields by which a target goes to another workspace, or may do so for all that the files say. */
export function departuresBetween(was: JsonMap, now: JsonMap): string[] {
  const conflicts = conflictsBetween(was, now);
  if (conflicts.length || isUnplaced(was)) return conflicts;
  const shared = LOCATORS.filter((field) => was[field] && was[field] === now[field]);
  if (!shared.length) return LOCATORS.filter((field) => now[field] && now[field] !== was[field]);
  const isPinned = shared.some((field) => field !== 'host' || OWN_HOST.test(String(now.host)));
  return isPinned ? [] : differing(was, now, ['profile']);
}

/** The fields by which somebody else may deploy a target whose state is in a folder of the deployer's own. */
export function handoversBetween(was: JsonMap, now: JsonMap, user: string | undefined): string[] {
  const state = String(now.state_path);
  const isOwn = state.includes('${workspace.current_user.') || (!!user && state.includes(user));
  return isOwn ? differing(was, now, IDENTITIES) : [];
}
