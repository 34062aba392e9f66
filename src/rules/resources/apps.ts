import { asList, entriesOf, get, getIn, groupBy, isMap, type Json } from '../../base/json';
import { quoted } from '../../base/wording';
import { clisSince } from '../../model/cli-versions';
import { droppedKeys } from '../../model/origins';
import { findReferences } from '../../model/references';
import { SINCE } from '../../schema/cli-changes';
import type * as model from '../../schema/generated/model';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext } from '../built-in';

/** The fields of an app's resource that hold the id or name of what it uses. */
const USED_BY_APP = ['id', 'name', 'experiment_id', 'branch', 'database', 'securable_full_name'];

/** With a git source, an app has no folder, and CLI 1.13 takes two of those for the same. */
function checkSharedSource({ bundle, source, report }: TargetContext): void {
  const apps = entriesOf(bundle.resources.apps).filter(([, app]) => !app.source_code_path !== !app.git_source);
  for (const [path, [[first], ...others]] of groupBy(apps, ([, app]) => app.source_code_path?.replace(/\/$/, ''))) {
    for (const [key] of others) {
      const at = ['resources', 'apps', key, path ? 'source_code_path' : 'git_source'];
      if (path)
        report(`the app ${quoted(first)} has the same source folder`, {
          at,
          hint: 'give each app a folder of its own',
        });
      else if (clisSince(source, SINCE.untested) !== 'all') {
        report(`the app ${quoted(first)} is from git too, and CLI 1.13 refuses two of those in one bundle`, {
          at,
          severity: clisSince(source, SINCE.untested) === 'none' ? 'error' : undefined,
          rule: 'apps-from-git-need-cli',
        });
      }
    }
  }
}

function checkAppAccess({ key, bundle, report }: ResourceContext, used: model.AppResource, index: number): void {
  const own = `\${resources.apps.${key}.service_principal_client_id}`;
  const mayBeOwn = (name: string): boolean => name === own || name.startsWith('${var.');
  for (const settings of Object.values(used).filter(isMap)) {
    const [reference] = USED_BY_APP.flatMap((field) => findReferences(String(settings[field] ?? '')));
    if (reference?.path[0] !== 'resources' || reference.path.length !== 4) continue;
    const permissions = asList(getIn(bundle, [...reference.path.slice(0, 3), 'permissions']) as Json[]);
    if (
      !permissions.length ||
      permissions.some((one) => typeof one === 'string' || mayBeOwn(String(get(one, 'service_principal_name'))))
    )
      continue;
    report(
      `${quoted(reference.path[2])} has \`permissions\`, so its next deploy takes away what the app is given here`,
      {
        at: ['resources', index],
        hint: `add ${used.postgres ? 'CAN_USE' : (settings.permission ?? 'a level')} for the service principal ${own} to them`,
      },
    );
  }
}

/** Rules about the source of an app, and the resources that it uses. */
export const appResourceRules: BuiltInRule[] = [
  {
    id: 'app-source',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'An app has no source, or the same one as another.',
    fix: (spell) => `Set ${spell('source_code_path')} or ${spell('git_source')}.`,
    needs: ['apps'],
    checkBundle: checkSharedSource,
    checkResource({ kind, resource, source, report }) {
      if (kind !== 'apps' || resource.source_code_path || resource.git_source) return;
      if (!hasNewerField(resource, source.schema.resourceType(kind)))
        report('the app has no source', { at: droppedKeys(resource).slice(0, 1) });
    },
  },
  {
    id: 'apps-from-git-need-cli',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'Two apps are from git, which CLI 1.13 refuses. It is an error where no later CLI is allowed.',
    fix: 'Move one to a bundle of its own, or require a later CLI that takes both.',
  },
  {
    id: 'app-loses-permission',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.cli,
    summary:
      "An app uses a resource of the bundle whose `permissions` leave out the app's service principal, so a deploy of that resource locks the app out.",
    fix: "Add the app's service principal to that resource's `permissions`.",
    needs: ['apps'],
    checkResource(context) {
      if (context.kind !== 'apps') return;
      asList((context.resource as model.App).resources).forEach(
        (used, index) => void checkAppAccess(context, used, index),
      );
    },
  },
];
