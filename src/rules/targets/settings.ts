import { asList, asMap, entriesOf, get, getIn, type Json, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { clisSince } from '../../model/cli-versions';
import { findReferences, isKnownText } from '../../model/references';
import { WORKSPACE_PATHS } from '../../model/resolve/context';
import { SINCE } from '../../schema/cli-changes';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

const SIGN_IN = [
  'metadata_service_url',
  ...['host', 'profile', 'auth_type', 'client_id', 'account_id', 'workspace_id', 'google_service_account'],
  ...['azure_client_id', 'azure_tenant_id', 'azure_workspace_resource_id', 'azure_environment', 'azure_login_app_id'],
];

/** The roots of the references that are replaced before a script runs. */
const KNOWN_TO_SCRIPTS = ['bundle', 'workspace', 'var', 'variables'];

const referencesIn = (text: unknown) => findReferences(String(text ?? '')).filter(({ valid }) => valid);

function checkArtifactVolume({ bundle, report }: TargetContext): void {
  const path = bundle.workspace?.artifact_path ?? '';
  if (!path.startsWith('/Volumes/')) return;
  const names = path.split('/').slice(2, 5);
  const at = ['workspace', 'artifact_path'];
  const own = entriesOf(bundle.resources.volumes).find(
    ([, volume]) => get(volume, 'volume_path') === `/Volumes/${names.join('/')}`,
  );
  if (own) {
    report(`the bundle itself creates this volume, so the CLI refuses a first deploy, when it is not there yet`, {
      at,
      hint: `deploy the volume ${quoted(own[0])} first, and acknowledge this`,
      rule: 'artifact-volume-not-created',
    });
  } else if (isKnownText(path) && names.filter(Boolean).length < 3)
    report(`${quoted(path)} names no volume`, { at, hint: 'write /Volumes/<catalog>/<schema>/<volume>' });
}

function checkEngine({ bundle, source, report }: TargetContext): void {
  if (bundle.bundle?.engine?.toLowerCase() !== 'terraform') return;
  const isGone = clisSince(source, SINCE.noTerraform) === 'all';
  report(`the Terraform engine is deprecated, and CLI ${SINCE.noTerraform} and later refuse it`, {
    at: ['bundle', 'engine'],
    severity: isGone ? 'error' : undefined,
  });
}

/** The CLI warns of the old name in any target, whichever it deploys. */
function checkComputeId({ source: { document }, reportIn }: TargetContext): void {
  const blocks: Path[] = [['bundle'], ...Object.keys(asMap(document.targets)).map((name) => ['targets', name])];
  for (const at of blocks.map((block) => [...block, 'compute_id'])) {
    if (getIn(document, at) !== undefined)
      reportIn(document, (spell) => `${spell('compute_id')} is deprecated`, {
        at,
        hint: (spell) => `write ${spell('cluster_id')}`,
      });
  }
}

/** Rules about the settings of a bundle and its targets. */
export const settingRules: BuiltInRule[] = [
  {
    id: 'reference-too-early',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: "A sign-in setting or the bundle's name holds a reference, but is used before references are replaced.",
    fix: 'Write the value out in each target.',
    checkBundle({ resolution: { written }, reportIn }) {
      for (const at of [...SIGN_IN.map((field) => ['workspace', field]), ['bundle', 'name']]) {
        const [reference] = referencesIn(getIn(written, at));
        if (reference)
          reportIn(
            written,
            (spell) => `${spell(at.join('.'))} is used as it is written, so ${reference.text} stays as text`,
            { at },
          );
      }
    },
  },
  {
    id: 'unusable-workspace-path',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A workspace path other than `artifact_path` is in a volume, that one names no whole volume, or `file_path` is set for an immutable folder.',
    fix: 'Use a path under `/Workspace`.',
    checkBundle(context) {
      const { bundle, resolution, report } = context;
      const { written } = resolution;
      checkArtifactVolume(context);
      if (bundle.experimental?.immutable_folder === true && getIn(written, ['workspace', 'file_path']))
        report((spell) => `${spell('file_path')} cannot be set with ${spell('immutable_folder')}`, {
          at: ['workspace', 'file_path'],
          hint: 'remove one of them',
        });
      for (const field of WORKSPACE_PATHS) {
        const at = ['workspace', field];
        if (field !== 'artifact_path' && getIn(written, at) && String(getIn(bundle, at)).startsWith('/Volumes/'))
          report((spell) => `${spell(field)} cannot be in a volume`, { at });
      }
    },
  },
  {
    id: 'artifact-volume-not-created',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      '`artifact_path` is in a volume that the bundle itself creates, and the CLI stops while that is not there.',
    fix: 'Deploy the volume first, and acknowledge this.',
  },
  {
    id: 'invalid-workspace-path',
    severity: 'warning',
    strikes: 'never',
    joinsAlike: true,
    source: SOURCES.cli,
    summary:
      '`/Workspace` stands in front of a reference to a path that starts with it already. The CLI removes it, with a warning.',
    fix: 'Remove the /Workspace in front.',
  },
  {
    id: 'shared-root-path',
    severity: 'warning',
    strikes: 'never',
    joinsAlike: true,
    source: SOURCES.cli,
    summary:
      'The bundle is deployed below `/Workspace/Shared`, where every user can change its code. `bundle validate --strict` fails.',
    fix: "Use another folder, or say that this is meant by giving the group `users` CAN_MANAGE in the bundle's `permissions`.",
    checkBundle({ bundle: { workspace, permissions }, report }) {
      if (!workspace?.root_path?.startsWith('/Workspace/Shared/') || typeof permissions === 'string') return;
      const mayBe = (value: unknown, text: string): boolean => value === text || (!!value && !isKnownText(value));
      if (
        !asList(permissions).some(
          (one) => typeof one === 'string' || (mayBe(one.group_name, 'users') && mayBe(one.level, 'CAN_MANAGE')),
        )
      )
        report('every user of the workspace can write to this folder', { at: ['workspace', 'root_path'] });
    },
  },
  {
    id: 'deprecated-setting',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'The CLI warns of `compute_id`, `bundle.terraform`, `served_models` and `use_legacy_run_as`.',
    fix: 'Use what replaces it.',
    needs: ['model_serving_endpoints'],
    checkBundle(context) {
      const { bundle, report } = context;
      checkComputeId(context);
      if (getIn(bundle, ['bundle', 'terraform']) && clisSince(context.source, SINCE.noTerraform) !== 'none')
        report(`\`terraform\` does nothing from CLI ${SINCE.noTerraform}, which warns of it`, {
          at: ['bundle', 'terraform'],
          hint: 'remove it',
        });
      if (bundle.run_as && bundle.experimental?.use_legacy_run_as === true) {
        report(
          (spell) =>
            `${spell('use_legacy_run_as')} makes that identity the owner of pipelines, which only an admin may do`,
          {
            at: ['experimental', 'use_legacy_run_as'],
            hint: (spell) => `remove it, since pipelines take ${spell('run_as')}`,
          },
        );
      }
    },
    checkResource(context) {
      if (context.kind !== 'model_serving_endpoints') return;
      const { resource, report } = asDeclared(context);
      const { served_models, served_entities } = asMap(resource.config);
      if (!asList(served_models as Json[]).length || asList(served_entities as Json[]).length) return;
      report((spell) => `${spell('served_models')} is deprecated`, {
        at: ['config', 'served_models'],
        hint: (spell) =>
          `write ${spell('served_entities')}, with ${spell('entity_name')} and ${spell('entity_version')}`,
      });
    },
  },
  {
    id: 'terraform-engine',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'The bundle asks for the Terraform engine, which CLI 1.20 and later refuse. It is an error where every allowed CLI does.',
    fix: 'Run `databricks bundle deployment migrate` for each deployed target, and remove the line.',
    checkBundle: checkEngine,
  },
  {
    id: 'source-linked-deployment',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'Source-linked deployment is turned on. Outside a workspace the CLI ignores that, with a warning.',
    fix: 'Remove it: inside a workspace, development mode turns it on by itself.',
    checkBundle({ bundle, report }) {
      if (bundle.presets?.source_linked_deployment !== true) return;
      report('this applies only when the CLI runs inside the workspace', {
        at: ['presets', 'source_linked_deployment'],
      });
    },
  },
  {
    id: 'empty-section',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "`workspace`, `resources` or a pipeline's `libraries` has nothing below it, as when its only line is commented out. The CLI refuses that.",
    fix: 'Remove the line too.',
    checkBundle({ source, resolution: { written }, reportIn }) {
      const pipelines = Object.keys(asMap(get(written.resources, 'pipelines')));
      const places = [
        // In a target they may be empty.
        ...['workspace', 'resources']
          .filter((section) => source.document[section] === null)
          .map((section) => [section]),
        ...pipelines.map((key) => ['resources', 'pipelines', key, 'libraries']),
      ];
      for (const at of places.filter((place) => getIn(written, place) === null))
        reportIn(written, `\`${at.at(-1)}\` has nothing below it`, { at });
    },
  },
  {
    id: 'invalid-script',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'An entry of `scripts` has no content or a `${...}` in it, or refers to a resource in its `env`.',
    fix: 'Put the reference in `env`, and write `$NAME` in the content.',
    checkBundle({ bundle, report }) {
      for (const [key, script] of entriesOf(bundle.scripts)) {
        const [inContent] = referencesIn(script?.content);
        const at = ['scripts', key, 'content'];
        if (script?.content === '')
          report('the script has no content', { at, hint: 'write its commands, or remove it' });
        if (inContent) report(`the CLI refuses ${inContent.text} in a script's content`, { at });
        for (const [name, value] of entriesOf(script?.env)) {
          const late = referencesIn(value).find(({ path }) => !KNOWN_TO_SCRIPTS.includes(String(path[0])));
          if (late)
            report(`${late.text} is not known when a script runs`, {
              at: ['scripts', key, 'env', name],
              hint: 'refer only to var, bundle or workspace',
            });
        }
      }
    },
  },
];
