import { asList, entriesOf, getIn, isMap, type JsonMap, type Path } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { deployerOf } from '../../model/bundle';
import { clisSince } from '../../model/cli-versions';
import { localPaths } from '../../model/files/paths';
import type { Wording } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import { inheritedLevel, PRINCIPALS, principalsOf } from '../../model/resolve/permissions';
import { SINCE } from '../../schema/cli-changes';
import type * as model from '../../schema/generated/model';
import { objectType, type ScalarType, typeNamed } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type Reporter, SOURCES } from '../built-in';
import { checkOverlaps } from './overlaps';

const SYSTEM_GROUPS = ['users', 'admins', 'account users'];
const BUNDLE_LEVELS = ['CAN_VIEW', 'CAN_RUN', 'CAN_MANAGE'];
/** A level outside these is reported as an invalid value. */
const PERMISSION_LEVELS = (typeNamed('PermissionLevel') as ScalarType).values ?? [];

/** The resources that can act only as whoever deploys them. */
const OWNER_ONLY = new Map(
  Object.entries({
    apps: 'an app',
    dashboards: 'a dashboard that embeds credentials',
    model_serving_endpoints: 'a serving endpoint',
    quality_monitors: 'a quality monitor',
  }),
);

/** Whether a permission or a `run_as` names nobody because its principal is left empty, to be filled in. */
const isLeftEmpty = (holder: unknown): boolean =>
  isMap(holder) &&
  !principalsOf(holder).length &&
  PRINCIPALS.some((field) => holder[field] === '' || droppedKeys(holder).includes(field));

function checkOnePrincipal(report: Reporter, holder: unknown, at: Path): void {
  const set = principalsOf(holder);
  if (!isMap(holder) || set.length === 1) return;
  if (!set.length && hasNewerField(holder, objectType(at[0] === 'run_as' ? 'JobRunAs' : 'Permission'))) return;
  const blank = [...droppedKeys(holder), ...PRINCIPALS.filter((field) => holder[field] === '')];
  const message: Wording = (spell) => {
    const subject = at[0] === 'run_as' ? spell('run_as') : 'the permission';
    return set.length
      ? `${subject} names more than one identity: ${listed(set.map(spell))}`
      : `${subject} names nobody`;
  };
  report(message, {
    at: [...at, ...(set.length ? [] : blank.slice(0, 1))],
    hint: (spell) => `set exactly one of ${listed(PRINCIPALS.map(spell), 'or')}`,
  });
}

function checkGroup(report: Reporter, runAs: model.JobRunAs | undefined): void {
  if (!runAs?.group_name || !SYSTEM_GROUPS.includes(runAs.group_name)) return;
  report(`a job cannot run as the built-in group ${quoted(runAs.group_name)}`, {
    at: ['run_as', 'group_name'],
    hint: 'use an account group that is assigned to the workspace',
  });
}

/** Rules about who runs, owns and may see a resource. */
export const identityRules: BuiltInRule[] = [
  {
    id: 'invalid-run-as',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.cli}; ${SOURCES.field}`,
    summary:
      '`run_as` names no identity or several, or one of the groups `users`, `admins` and `account users`. On a job, a principal that is left empty is passed over.',
    fix: 'Name one user, service principal or account group.',
    checkBundle({ bundle, source, report }) {
      checkOnePrincipal(report, bundle.run_as, ['run_as']);
      if (String(principalsOf(bundle.run_as)) !== 'group_name') return;
      checkGroup(report, bundle.run_as);
      if (clisSince(source, SINCE.groupRunAs) === 'all' || SYSTEM_GROUPS.includes(String(bundle.run_as?.group_name)))
        return;
      report((spell) => `CLI 1.13 refuses a group in the ${spell('run_as')} of a bundle or target`, {
        at: ['run_as', 'group_name'],
        severity: clisSince(source, SINCE.untested) === 'none' ? 'error' : undefined,
        rule: 'run-as-group-needs-cli',
      });
    },
    checkJob({ key, declared, resolution: { written }, report }) {
      // An empty variable is still reported, since it changes who runs the job unless the deploy passes a value.
      const asWritten = getIn(written, ['resources', 'jobs', key, 'run_as']);
      if (!isLeftEmpty(asWritten)) checkOnePrincipal(report, declared.run_as, ['run_as']);
      checkGroup(report, declared.run_as);
    },
  },
  {
    id: 'run-as-group-needs-cli',
    severity: 'warning',
    strikes: 'validate',
    source: `${SOURCES.cli}; ${SOURCES.field}`,
    summary:
      'A whole bundle or target runs as a group, which older CLIs refuse. It is an error where every allowed CLI does.',
    fix: (spell) => `Set ${spell('databricks_cli_version')} to '>= ${SINCE.groupRunAs}', or set the group on each job.`,
  },
  {
    id: 'run-as-unsupported',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'The bundle or target has a `run_as`, and an app, serving endpoint, quality monitor or dashboard that embeds credentials. The CLI refuses that unless the same identity deploys, so with `--user` it is an error or nothing.',
    fix: (spell) =>
      `Deploy as that identity, and acknowledge this; or set ${spell('run_as')} on each job and pipeline instead.`,
    checkResource({ kind, resource, bundle, report }) {
      const identity = bundle.run_as?.service_principal_name ?? bundle.run_as?.user_name;
      const what = OWNER_ONLY.get(kind);
      if (!what || !identity || (kind === 'dashboards' && resource.embed_credentials !== true)) return;
      const user = deployerOf(bundle);
      if (
        bundle.experimental?.use_legacy_run_as === true ||
        identity === (user ?? '${workspace.current_user.userName}')
      )
        return;
      const isCertain = user !== undefined && isKnownText(identity);
      report(
        (spell) =>
          `${what} cannot have a ${spell('run_as')} other than its deployer, so only ${quoted(identity)} can deploy this`,
        { severity: isCertain ? 'error' : undefined },
      );
    },
  },
  {
    id: 'run-as-cannot-read-files',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.field,
    summary:
      "A job runs as a group, but its files are deployed to the deployer's home folder, which the group cannot read.",
    fix: (spell) =>
      `Set ${spell('workspace.root_path')} to a folder that the group can read, or list the group in the bundle's \`permissions\`.`,
    needs: ['run_as'],
    checkJob({ job, declared, bundle, report }) {
      const group = job.run_as?.group_name;
      if (!group || SYSTEM_GROUPS.includes(group) || !bundle.workspace?.file_path?.startsWith('/Workspace/Users/'))
        return;
      if (
        typeof bundle.permissions === 'string' ||
        asList(bundle.permissions).some((one) => one.group_name === group || one.group_name === 'users')
      )
        return;
      if (localPaths('jobs', declared as JsonMap).some(({ kind }) => kind !== 'absolute')) {
        report(`the group ${quoted(group)} cannot read the job's files in the deployer's home folder`, {
          at: ['run_as', 'group_name'],
        });
      }
    },
  },
  {
    id: 'invalid-permission',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "A permission names no identity or several, or the bundle's own `permissions` use a level that only resources have. A principal that is left empty is passed over, except on a secret scope, where the CLI refuses it.",
    fix: 'Name one identity. At the top level, use `CAN_VIEW`, `CAN_RUN` or `CAN_MANAGE`.',
    needs: ['permissions'],
    checkBundle({ bundle, report }) {
      const hasScopes = entriesOf(bundle.resources.secret_scopes).length > 0;
      asList(bundle.permissions).forEach((permission, index) => {
        if (!isLeftEmpty(permission) || (hasScopes && inheritedLevel('secret_scopes', permission)))
          checkOnePrincipal(report, permission, ['permissions', index]);
        const { level } = permission;
        if (isKnownText(level) && !BUNDLE_LEVELS.includes(level) && PERMISSION_LEVELS.includes(level)) {
          report(`the level ${level} cannot be given for a whole bundle`, {
            at: ['permissions', index, 'level'],
            hint: `write ${listed(BUNDLE_LEVELS, 'or')}`,
          });
        }
      });
    },
    checkResource(context) {
      if (!context.resource.permissions) return;
      const { resource, report } = asDeclared(context);
      asList(resource.permissions as unknown[]).forEach((one, index) => {
        if (context.kind === 'secret_scopes' || !isLeftEmpty(one))
          checkOnePrincipal(report, one, ['permissions', index]);
      });
    },
  },
  {
    id: 'permission-overlap',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      "An identity is in the `permissions` of both the bundle and a resource. The resource's own level wins, even if it is lower, and `bundle validate --strict` fails. Those that are not lower share one finding.",
    fix: 'Keep one of the two.',
    checkBundle: checkOverlaps,
  },
  {
    id: 'job-owner',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.report('databricks/cli', 4466)}; ${SOURCES.inCli('libs/testserver/permissions.go')}`,
    summary: 'A job or pipeline has several owners.',
    fix: 'Give `IS_OWNER` to one user or service principal.',
    needs: ['permissions'],
    checkResource({ kind, resource, report }) {
      if (kind !== 'jobs' && kind !== 'pipelines') return;
      const permissions = asList((resource as model.Job).permissions);
      const owners = permissions.filter(({ level }) => level === 'IS_OWNER');
      const nameOf = (owner: model.JobPermission): unknown =>
        owner.user_name ?? owner.service_principal_name ?? owner.group_name;
      const distinct = [...new Set(owners.map(nameOf).filter(isKnownText))];
      const at = ['permissions', permissions.indexOf(owners[owners.length - 1])];
      if (distinct.length > 1)
        report(`a ${kind.slice(0, -1)} must have exactly one owner, but this has ${listed(distinct.map(quoted))}`, {
          at,
        });
      else if (kind === 'jobs' && owners[0]?.group_name)
        report(`the group ${quoted(owners[0].group_name)} may be refused as the job's owner`, {
          at,
          rule: 'group-as-owner',
        });
    },
  },
  {
    id: 'group-as-owner',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.docs('privileges'),
    summary: 'A group owns a job. Sources disagree on whether that is refused.',
    fix: 'Give `IS_OWNER` to one user or service principal.',
  },
];
