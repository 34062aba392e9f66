import {
  asList,
  asMap,
  entriesOf,
  formatPath,
  get,
  getIn,
  groupBy,
  isMap,
  type Json,
  jsonMapIn,
  type Path,
} from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { AFTER_OLDEST_CLI, clisSince } from '../../model/cli-versions';
import { droppedKeys } from '../../model/origins';
import { findReferences, pureReference } from '../../model/references';
import { ALERT_LINES, IN_ALERT_FILE, INLINED_FIELDS, textAt } from '../../model/resolve/local-files';
import type * as model from '../../schema/generated/model';
import { accepts } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { shapeIssues } from '../../schema/validators';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext } from '../built-in';

const DEPLOYMENT = [
  ['deployment', 'deployment_id'],
  ['deployment', 'version_id'],
];

/** The fields that the CLI sets itself, and refuses to be given. */
const SET_BY_CLI: ReadonlyMap<string, readonly Path[]> = new Map(
  Object.entries({
    dashboards: [['etag']],
    genie_spaces: [['etag']],
    job_runs: [['idempotency_token']],
    jobs: DEPLOYMENT,
    pipelines: DEPLOYMENT,
    volumes: [['volume_path']],
  }),
);

const BESIDE_ALERT_FILE = ['display_name', 'warehouse_id', 'file_path', 'permissions', 'lifecycle'];

/** The fields of an app's resource that hold the id or name of what it uses. */
const USED_BY_APP = ['id', 'name', 'experiment_id', 'branch', 'database', 'securable_full_name'];

/** The fields of an alert that the CLI knows, and refuses beside a file. */
function besideAlertFile(context: ResourceContext): string[] {
  const { resource } = asDeclared(context);
  const type = context.source.schema.resourceType(context.kind);
  if (context.kind !== 'alerts' || !resource.file_path || type.kind !== 'object') return [];
  return Object.keys(resource).filter((field) => accepts(type, field) && !BESIDE_ALERT_FILE.includes(field));
}

/** Reports the fields that exclude each other, in other resources than jobs. */
export function checkResourceConflicts(context: ResourceContext): void {
  const { kind } = context;
  if (kind === 'jobs') return;
  const { resource: declared, report } = asDeclared(context);
  const together = (block: Path, first: string, second: string): void => {
    if ([first, second].every((field) => Object.keys(getIn(declared, [...block, field]) ?? {}).length))
      report((spell) => `${spell(first)} and ${spell(second)} cannot be set together`, { at: [...block, second] });
  };
  if (kind === 'apps') together([], 'source_code_path', 'git_source');
  if (kind === 'genie_spaces') together([], 'file_path', 'serialized_space');
  if (kind === 'model_serving_endpoints') together(['config'], 'served_entities', 'served_models');
  if (kind === 'dashboards' && declared.file_path && declared.serialized_dashboard) {
    report((spell) => `the file replaces ${spell('serialized_dashboard')}, which is lost`, {
      at: ['serialized_dashboard'],
    });
  }
  for (const field of besideAlertFile(context)) {
    report((spell) => `${spell(field)} cannot be set beside ${spell('file_path')}`, {
      at: [field],
      hint: (spell) => `move it to the file; beside one, an alert takes only ${listed(BESIDE_ALERT_FILE.map(spell))}`,
    });
  }
}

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
      else if (clisSince(source, AFTER_OLDEST_CLI) !== 'all') {
        report(`the app ${quoted(first)} is from git too, and CLI 1.13 refuses two of those in one bundle`, {
          at,
          hint: 'move one to a bundle of its own, or require a later CLI that takes both',
          severity: clisSince(source, AFTER_OLDEST_CLI) === 'none' ? undefined : 'warning',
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

function checkSecret({ key, resolution: { written }, reportIn }: ResourceContext): void {
  const at = ['resources', 'secrets', key, 'value'];
  if (typeof getIn(written, at.slice(0, -1)) === 'string')
    reportIn(written, 'the CLI refuses a secret that is given whole by a variable', {
      at,
      hint: 'write its fields out',
    });
  const value = getIn(written, at);
  const [root, name] = pureReference(value)?.path ?? [];
  if (typeof value === 'string' && !root)
    reportIn(written, "the secret's value is written out, and the CLI takes only a variable", { at });
  else if (root === 'var' && (getIn(written, ['variables', name, 'default']) ?? null) !== null) {
    reportIn(written, `the variable ${quoted(name)} holds a secret, so the CLI refuses a default for it`, {
      at: ['variables', name, 'default'],
      hint: `remove the default, and pass BUNDLE_VAR_${name} at deploy time`,
    });
  }
}

function checkAlertFile(context: ResourceContext, text: string): void {
  const { kind, resource, source, report } = context;
  const [name, at, hint] = [quoted(resource.file_path), ['file_path'], 'export the alert again'];
  const file = jsonMapIn(text);
  const notList = Object.values(ALERT_LINES).find((field) => !Array.isArray(file?.[field] ?? []));
  const [issue] = shapeIssues(source.schema.resourceType(kind), resource).filter(({ path }) =>
    IN_ALERT_FILE.includes(String(path[0])),
  );
  if (!file) report(`${name} is not a JSON object`, { at, hint });
  else if (notList) report(`\`${notList}\` in ${name} must be a list`, { at, hint });
  else if (issue && !besideAlertFile(context).length) {
    const problem = issue.expected ? 'has a value that the CLI does not know in' : 'lacks';
    report(`the alert in ${name} ${problem} \`${formatPath(issue.path)}\``, { at, hint, severity: 'warning' });
  }
}

function checkFile(context: ResourceContext): void {
  const { kind, resource, bundle, source, report } = context;
  const isAlert = kind === 'alerts';
  const isRead = isAlert || (INLINED_FIELDS.has(kind) && bundle.bundle?.engine !== 'terraform');
  const text = isRead ? textAt(source, resource.file_path) : undefined;
  if (text === undefined) return;
  // References to resources are replaced at deploy time, and so in the text of a dashboard too.
  const reference = findReferences(text).find(({ valid, path }) => valid && (isAlert || path[0] !== 'resources'));
  if (reference)
    report(`${quoted(resource.file_path)} holds ${reference.text}, which the CLI refuses there`, { at: ['file_path'] });
  else if (isAlert) checkAlertFile(context, text);
}

/** Rules about other resources than jobs and pipelines. */
export const resourceRules: BuiltInRule[] = [
  {
    id: 'read-only-field',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'A field is set that the CLI works out itself and refuses, such as `etag` or `volume_path`.',
    fix: 'Remove it.',
    checkResource(context) {
      for (const at of SET_BY_CLI.get(context.kind) ?? []) {
        if (getIn(asDeclared(context).resource, at))
          context.report((spell) => `the CLI sets ${spell(String(at.at(-1)))} itself, and refuses a value for it`, {
            at,
          });
      }
    },
  },
  {
    id: 'secret-in-plain-text',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: "A secret's value is written in the bundle, as text or as the default of its variable.",
    fix: 'Use a variable that has no default, and pass its value at deploy time.',
    checkResource: (context) => void (context.kind === 'secrets' && checkSecret(context)),
  },
  {
    id: 'app-source',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'An app has no source, or the same one as another. Two apps from git are a warning, since CLI 1.13 refuses that.',
    fix: (spell) => `Set ${spell('source_code_path')} or ${spell('git_source')}.`,
    checkBundle: checkSharedSource,
    checkResource({ kind, resource, source, report }) {
      if (kind !== 'apps' || resource.source_code_path || resource.git_source) return;
      if (!hasNewerField(resource, source.schema.resourceType(kind)))
        report('the app has no source', { at: droppedKeys(resource).slice(0, 1) });
    },
  },
  {
    id: 'app-loses-permission',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.cli,
    summary:
      "An app uses a resource of the bundle whose `permissions` leave out the app's service principal, so a deploy of that resource locks the app out.",
    fix: "Add the app's service principal to that resource's `permissions`.",
    checkResource(context) {
      if (context.kind !== 'apps') return;
      asList((context.resource as model.App).resources).forEach(
        (used, index) => void checkAppAccess(context, used, index),
      );
    },
  },
  {
    id: 'invalid-resource-file',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "The file of an alert, dashboard or Genie space holds a `${...}`, which is not replaced there and stops the deploy. Or an alert's file is not JSON. What the alert then lacks is a warning.",
    fix: 'Write the value out in the file, or define the resource in the bundle itself.',
    checkResource: checkFile,
  },
  {
    id: 'job-run-trigger',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'A trigger of a job run is empty or off, or runs on each deploy although `prevent_destroy` is set.',
    fix: (spell) => `Set ${spell('on_bundle_deploy')} to true, or remove the trigger.`,
    checkResource({ kind, resource, report }) {
      const { triggers, prevent_destroy } = kind === 'job_runs' ? asMap(resource.lifecycle) : asMap(undefined);
      asList(triggers as Json[]).forEach((trigger, index) => {
        if (!isMap(trigger)) return;
        const at = ['lifecycle', 'triggers', index];
        if (trigger.on_bundle_deploy === false || !Object.keys(trigger).length)
          report('the trigger would never fire', { at });
        else if (trigger.on_bundle_deploy === true && prevent_destroy === true)
          report((spell) => `a run that each deploy replaces cannot have ${spell('prevent_destroy')}`, {
            at,
            hint: 'remove one of them',
          });
      });
    },
  },
];
