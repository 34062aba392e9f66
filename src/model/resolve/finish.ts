import { asList, asMap, getIn, type Json, type JsonMap } from '../../base/json';
import type { BundleSource } from '../bundle';
import { pausesTriggerEntries } from '../cli-versions';
import { mapResources, setIn } from '../origins';
import { isKnownText } from '../references';
import { fitToPool, fixJobClusters, overrideCompute } from './clusters';
import { applyDefaults, withServedEntities } from './defaults';
import { withLocalFiles } from './local-files';
import { applyPermissions, applyRunAs } from './permissions';
import { applyPresets } from './presets';
import { OwnNames, withVolumePaths } from './unity-catalog';

/** What the CLI changes in one type of resource, whatever the target. */
function fixUp(kind: string, resource: JsonMap): JsonMap {
  if (kind === 'jobs') return fixJobClusters(resource);
  if (kind === 'clusters') return fitToPool(resource);
  if (kind === 'secrets' && isKnownText(resource.value)) return setIn(resource, ['value'], '[redacted]');
  return kind === 'model_serving_endpoints' ? withServedEntities(resource) : resource;
}

/**
 * The declared resources as the CLI would deploy them. `config` is their target, with its presets filled in and its
 * references replaced.
 */
export function finishResources(declared: JsonMap, config: JsonMap, source: BundleSource, user?: string): JsonMap {
  const [settings, workspace, experimental] = [config.bundle, config.workspace, config.experimental].map(asMap);
  const ownNames = new OwnNames(declared);
  const clusterId = settings.compute_id || settings.cluster_id;
  const runAs = { identity: config.run_as, isLegacy: experimental.use_legacy_run_as === true, user };
  const presets = {
    presets: asMap(config.presets),
    host: String(workspace.host ?? ''),
    keepsSchemaNames: experimental.skip_name_prefix_for_schema === true,
    pausesTriggerEntries: pausesTriggerEntries(source),
  };
  return withVolumePaths(
    mapResources(declared, (own, kind, key) => {
      let resource = fixUp(kind, withLocalFiles(kind, ownNames.capture(kind, own), source));
      resource = applyRunAs(kind, resource, runAs);
      if (clusterId && kind === 'jobs') resource = overrideCompute(resource, String(clusterId));
      resource = applyPresets(kind, resource, presets);
      const written = asMap(getIn(config.resources, [kind, key]));
      resource = applyDefaults(kind, resource, written, String(workspace.resource_path));
      return applyPermissions(kind, resource, asList(config.permissions as Json[]), user);
    }),
  );
}
