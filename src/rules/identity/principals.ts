import { asList, get, getIn, type Json, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { isApplicationId, type ResolvedBundle } from '../../model/bundle';
import type { Severity } from '../../model/diagnostics';
import { isKnownText } from '../../model/references';
import { principalsOf } from '../../model/resolve/permissions';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type Reporter, type ResourceContext, SOURCES } from '../built-in';

/** A name that is plainly to be filled in, as in a template. */
const PLACEHOLDER =
  /^<.*>$|^\[.*\]$|^\{.*\}$|placeholder|(?:replace|change)[-_ ]?(?:me|this|with)|^(?:your[-_ ]|(?:todo|tbd|fixme)(?![a-z])|x{3})|^user\d*@example\./i;

/** What has identities: the whole bundle, or one resource. */
interface PrincipalPlace {
  readonly fields: Pick<ResolvedBundle, 'run_as' | 'permissions'>;
  /** The same with its references still in it. */
  readonly written: Json | undefined;
  readonly report: Reporter;
}

const writtenResource = ({ resolution, kind, key }: ResourceContext): Json | undefined =>
  getIn(resolution.written, ['resources', kind, key]);

/** A value that is refused is an error only if it is written out, since a deploy may pass another for a variable. */
const ifWrittenOut = (written: Json | undefined, at: Path, value: string): Severity =>
  getIn(written, at) === value ? 'error' : 'warning';

function checkPrincipal(
  { fields, written, report }: PrincipalPlace,
  place: Path,
  isOnRecord: (name: string) => boolean,
): void {
  const at = [...place, 'service_principal_name'];
  const name = getIn(fields, at);
  if (!name || !isKnownText(name) || isApplicationId(name) || PLACEHOLDER.test(name)) return;
  if (principalsOf(getIn(fields, place)).length > 1) return;
  report(
    (spell) => `${spell('service_principal_name')} takes an application id, which is a UUID, but is ${quoted(name)}`,
    {
      at,
      hint: (spell) =>
        name.includes('@')
          ? `write it as ${spell('user_name')}`
          : `write the id, or use a variable with a ${spell('service_principal')} lookup`,
      severity: isOnRecord(name) ? ifWrittenOut(written, at, name) : 'warning',
    },
  );
}

/** `kind` is unset for the whole bundle, whose `run_as` is sent only with the jobs that take it. */
function checkIdentities(holder: PrincipalPlace, bundle: ResolvedBundle, kind?: string): void {
  const runsJob = (name: string): boolean =>
    Object.values(bundle.resources.jobs).some((job) => job.run_as?.service_principal_name === name);
  checkPrincipal(holder, ['run_as'], (name) => kind === 'pipelines' || runsJob(name));
  // A secret scope takes every kind of principal in one field.
  for (const index of asList(holder.fields.permissions).keys())
    checkPrincipal(holder, ['permissions', index], (name) => kind !== 'secret_scopes' && !name.includes('@'));
}

/** The direct engine deploys CAN_MANAGE for admins, which they have anyway. */
function checkAdmins({ fields, report }: PrincipalPlace, { bundle }: ResolvedBundle): void {
  const mayDeploy = (level: unknown): boolean =>
    bundle?.engine !== 'terraform' && (level === 'CAN_MANAGE' || !isKnownText(level));
  const index = asList(fields.permissions).findIndex(
    (one) => get(one, 'group_name') === 'admins' && !mayDeploy(get(one, 'level')),
  );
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
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 1415),
    summary:
      'A service principal is given by its display name, and not by its application id. From a variable, which a deploy may replace, it is a warning. A placeholder such as `<your-sp>` is passed over.',
    fix: 'Use the application id.',
    needs: ['run_as', 'permissions'],
    checkBundle({ bundle, resolution: { written }, report }) {
      const holder = { fields: bundle, written, report };
      checkIdentities(holder, bundle);
      if (Object.keys(bundle.resources.jobs).length) checkAdmins(holder, bundle);
    },
    checkResource(context) {
      const { kind, resource, bundle } = context;
      if (!resource.run_as && !resource.permissions) return;
      // What the bundle gives to all resources is reported there.
      const { resource: fields, report } = asDeclared(context);
      const holder = { fields, written: writtenResource(context), report };
      checkIdentities(holder, bundle, kind);
      if (kind === 'jobs') checkAdmins(holder, bundle);
    },
  },
  {
    id: 'admins-permission',
    severity: 'warning',
    strikes: 'deploy',
    source: `${SOURCES.report('databricks/terraform-provider-databricks', 2087)}; ${SOURCES.inCli('acceptance/bundle/invariant/configs/job_permission_ref.yml.tmpl')}`,
    summary:
      'A job gives the group `admins` another level than `CAN_MANAGE`, which they cannot lose. The Terraform engine refuses any level for them.',
    fix: 'Remove it; admins manage every job.',
  },
  {
    id: 'invalid-grant',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 5413),
    summary:
      'A grant is of a privilege that its type lacks, or to `users` or `admins`, which only the workspace has. The account may have a group of that name too.',
    fix: 'Grant to an account group, and on the object that has the privilege.',
    needs: ['grants'],
    checkResource(context) {
      const { kind, resource, report } = context;
      asList(resource.grants as Json[]).forEach((grant, index) => {
        const principal = get(grant, 'principal');
        const at = ['grants', index, 'principal'];
        if (principal === 'users' || principal === 'admins')
          report(`Unity Catalog does not know the workspace's own group ${quoted(principal)}`, {
            at,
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
