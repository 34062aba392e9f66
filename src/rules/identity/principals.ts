import { asList, get, type Json } from '../../base/json';
import { quoted } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { isKnownText } from '../../model/references';
import { principalsOf } from '../../model/resolve/permissions';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type Reporter, SOURCES } from '../built-in';

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
function checkPrincipal(holder: unknown, at: (string | number)[], report: Reporter): void {
  const principal = get(holder, 'service_principal_name');
  if (principal && isKnownText(principal) && !UUID.test(principal) && principalsOf(holder).length === 1)
    report(
      (spell) =>
        `${spell('service_principal_name')} takes an application id, which is a UUID, but is ${quoted(principal)}`,
      {
        at: [...at, 'service_principal_name'],
        hint: (spell) =>
          principal.includes('@')
            ? `write it as ${spell('user_name')}`
            : `write the id, or use a variable with a ${spell('service_principal')} lookup`,
      },
    );
}

function checkIdentities(holder: Pick<ResolvedBundle, 'run_as' | 'permissions'>, report: Reporter): void {
  checkPrincipal(holder.run_as, ['run_as'], report);
  asList(holder.permissions).forEach(
    (permission, index) => void checkPrincipal(permission, ['permissions', index], report),
  );
}

function checkAdmins(permissions: readonly unknown[] | undefined, report: Reporter): void {
  const index = asList(permissions).findIndex((one) => get(one, 'group_name') === 'admins');
  if (index >= 0)
    report("the permissions of the group 'admins' on a job cannot be changed", {
      at: ['permissions', index],
      rule: 'admins-permission',
    });
}

const OF_CATALOGS = ['USE_CATALOG', 'CREATE_SCHEMA'];
const OF_SCHEMAS = ['USE_SCHEMA', 'SELECT', 'MODIFY', 'CREATE_TABLE'];
const OF_LOCATIONS = ['READ_FILES', 'WRITE_FILES'];

/** The privileges that are certain not to apply to a type. */
const NOT_APPLICABLE: Readonly<Record<string, readonly string[] | undefined>> = {
  schemas: [...OF_CATALOGS, ...OF_LOCATIONS],
  volumes: [...OF_CATALOGS, ...OF_SCHEMAS, ...OF_LOCATIONS],
  registered_models: [...OF_CATALOGS, ...OF_SCHEMAS],
};

/** Rules about whom a permission, a grant or `run_as` names. */
export const principalRules: BuiltInRule[] = [
  {
    id: 'invalid-principal',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 1415),
    summary: 'A service principal is given by its display name, and not by its application id.',
    fix: 'Use the application id.',
    checkBundle({ bundle, report }) {
      checkIdentities(bundle, report);
      if (Object.keys(bundle.resources.jobs).length) checkAdmins(bundle.permissions, report);
    },
    checkResource(context) {
      const { kind, resource } = context;
      // What the bundle gives to all resources is reported there.
      const own = resource.run_as || resource.permissions ? asDeclared(context) : undefined;
      if (own) checkIdentities(own.resource, own.report);
      if (own && kind === 'jobs') checkAdmins(own.resource.permissions as Json[], own.report);
    },
  },
  {
    id: 'admins-permission',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 1415),
    summary: 'A job gives a permission to the group `admins`, whose permissions cannot be changed.',
    fix: 'Remove it; admins manage every job.',
  },
  {
    id: 'invalid-grant',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 1415),
    summary: 'A grant is to a group that only the workspace has, or of a privilege that its type lacks.',
    fix: 'Grant to an account group, and on the object that has the privilege.',
    checkResource({ kind, resource, report }) {
      asList(resource.grants as Json[]).forEach((grant, index) => {
        const principal = get(grant, 'principal');
        if (principal === 'users' || principal === 'admins')
          report(`Unity Catalog does not know the workspace's own group ${quoted(principal)}`, {
            at: ['grants', index, 'principal'],
            hint: "write 'account users', or another account group",
          });
        asList(get(grant, 'privileges') as string[]).forEach((privilege, position) => {
          if (NOT_APPLICABLE[kind]?.includes(privilege))
            report((spell) => `${privilege} does not apply to ${spell(kind)}`, {
              at: ['grants', index, 'privileges', position],
              hint: 'grant it on the catalog, schema or location that has it',
            });
        });
      });
    },
  },
];
