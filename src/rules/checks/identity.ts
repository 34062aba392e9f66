import { asList, get, isMap, type JsonMap, type Path } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { localPaths } from '../../model/paths';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type ScalarType, typeNamed } from '../../schema/types';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

const PRINCIPALS = ['user_name', 'service_principal_name', 'group_name'];
const SYSTEM_GROUPS = ['users', 'admins', 'account users'];
const BUNDLE_LEVELS = ['CAN_VIEW', 'CAN_RUN', 'CAN_MANAGE'];
/** A level outside these is reported as an invalid value. */
const PERMISSION_LEVELS = (typeNamed('PermissionLevel') as ScalarType).values ?? [];

const principalsOf = (holder: unknown): string[] => PRINCIPALS.filter((field) => get(holder, field));
function checkOnePrincipal(report: TargetContext['report'], holder: unknown, at: Path): void {
  const set = principalsOf(holder);
  if (!isMap(holder) || set.length === 1) return;
  const message: Wording = (spell) => {
    const subject = at[0] === 'run_as' ? spell('run_as') : 'the permission';
    return set.length
      ? `${subject} names more than one identity: ${listed(set.map(spell))}`
      : `${subject} names nobody`;
  };
  report(message, {
    at: [...at, ...(set.length ? [] : droppedKeys(holder).slice(0, 1))],
    hint: (spell) => `set exactly one of ${listed(PRINCIPALS.map(spell), 'or')}`,
  });
}

/** Rules about who runs, owns and may see a resource. */
export const identityRules: BuiltInRule[] = [
  {
    id: 'invalid-run-as',
    severity: 'error',
    source: `${SOURCES.cli}; ${SOURCES.field}`,
    summary:
      '`run_as` names no identity or several, a group for the whole bundle, or one of the groups `users`, `admins` and `account users`.',
    fix: 'Name one user, service principal or account group. A group goes on each job.',
    checkBundle({ bundle, report }) {
      checkOnePrincipal(report, bundle.run_as, ['run_as']);
      if (String(principalsOf(bundle.run_as)) === 'group_name') {
        report((spell) => `the CLI refuses a group in the ${spell('run_as')} of a bundle or target`, {
          at: ['run_as', 'group_name'],
          hint: 'set it on each job instead',
        });
      }
    },
    check({ declared, report }) {
      checkOnePrincipal(report, declared.run_as, ['run_as']);
      const group = declared.run_as?.group_name;
      if (group && SYSTEM_GROUPS.includes(group)) {
        report(`a job cannot run as the built-in group ${quoted(group)}`, {
          at: ['run_as', 'group_name'],
          hint: 'use an account group that is assigned to the workspace',
        });
      }
    },
  },
  {
    id: 'run-as-cannot-read-files',
    severity: 'warning',
    source: SOURCES.field,
    summary:
      "A job runs as a group, but its files are deployed to the deployer's home folder, which the group cannot read.",
    fix: (spell) =>
      `Set ${spell('workspace.root_path')} to a folder that the group can read, or list the group in the bundle's \`permissions\`.`,
    check({ declared, bundle, report }) {
      const group = declared.run_as?.group_name;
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
    source: SOURCES.cli,
    summary:
      "A permission names no identity or several, or the bundle's own `permissions` use a level that only resources have.",
    fix: 'Name one identity. At the top level, use `CAN_VIEW`, `CAN_RUN` or `CAN_MANAGE`.',
    checkBundle({ bundle, report }) {
      asList(bundle.permissions).forEach((permission, index) => {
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
    checkResource({ resource, report }) {
      asList(resource.permissions as unknown[]).forEach(
        (one, index) => void checkOnePrincipal(report, one, ['permissions', index]),
      );
    },
  },
  {
    id: 'job-owner',
    severity: 'error',
    source: SOURCES.report('databricks/cli', 4466),
    summary: 'A job has several owners. A group as its owner is a warning, since sources disagree on that.',
    fix: 'Give `IS_OWNER` to one user or service principal.',
    check({ job, report }) {
      const permissions = asList(job.permissions);
      const owners = permissions.filter(({ level }) => level === 'IS_OWNER');
      const nameOf = (owner: model.JobPermission): unknown =>
        owner.user_name ?? owner.service_principal_name ?? owner.group_name;
      const distinct = [...new Set(owners.map(nameOf).filter(isKnownText))];
      const at = ['permissions', permissions.indexOf(owners[owners.length - 1])];
      if (distinct.length > 1)
        report(`a job must have exactly one owner, but this has ${listed(distinct.map(quoted))}`, { at });
      else if (owners[0]?.group_name)
        report(`the group ${quoted(owners[0].group_name)} may be refused as the job's owner`, {
          at,
          severity: 'warning',
        });
    },
  },
];
