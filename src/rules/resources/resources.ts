import { asList, asMap, formatPath, getIn, isMap, type Json, jsonMapIn, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { findReferences, pureReference } from '../../model/references';
import { ALERT_LINES, IN_ALERT_FILE, INLINED_FIELDS, textAt } from '../../model/resolve/local-files';
import { shapeIssues } from '../../schema/validators';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type ResourceContext, SOURCES } from '../built-in';
import { besideAlertFile } from './alert-file';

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

/** The CLI refuses a default behind `${var.x}`, and overlooks one behind `${variables.x.default}` or `.value`. */
function checkSecretVariable([root, name]: Path, { resolution: { written }, reportIn }: ResourceContext): void {
  const at = ['variables', name, 'default'];
  const value = getIn(written, at) ?? null;
  const hint = `remove this value, and pass BUNDLE_VAR_${name} at deploy time`;
  if (value === null) return;
  if (root === 'var')
    reportIn(written, `the variable ${quoted(name)} holds a secret, so the CLI refuses a default for it`, { at, hint });
  else if (root === 'variables' && value !== '' && !pureReference(value))
    reportIn(written, `the variable ${quoted(name)} holds a secret, and its value is written in the bundle`, {
      at,
      hint: `refer to it as \${var.${name}}, ${hint}`,
      severity: 'warning',
    });
}

function checkSecret(context: ResourceContext): void {
  const {
    key,
    resolution: { written },
    reportIn,
  } = context;
  const at = ['resources', 'secrets', key, 'value'];
  if (typeof getIn(written, at.slice(0, -1)) === 'string')
    reportIn(written, 'the CLI refuses a secret that is given whole by a variable', {
      at,
      hint: 'write its fields out',
    });
  const value = getIn(written, at);
  const reference = pureReference(value);
  if (reference) checkSecretVariable(reference.path, context);
  else if (typeof value === 'string')
    reportIn(written, "the secret's value is written out, and the CLI takes only a variable", { at });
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
    report(`the alert in ${name} ${problem} \`${formatPath(issue.path)}\``, { at, rule: 'incomplete-alert-file' });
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

/** Rules about other resources than jobs, pipelines and apps. */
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
    summary:
      "A secret's value is written in the bundle, as text or as the default of its variable. Behind `${variables.x.default}` or `${variables.x.value}`, which the CLI accepts, it is a warning.",
    fix: 'Use a variable that has no default, and pass its value at deploy time.',
    needs: ['secrets'],
    checkResource: (context) => void (context.kind === 'secrets' && checkSecret(context)),
  },
  {
    id: 'invalid-resource-file',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "The file of an alert, dashboard or Genie space holds a `${...}`, which is not replaced there and stops the deploy. Or an alert's file is not JSON.",
    fix: 'Write the value out in the file, or define the resource in the bundle itself.',
    needs: ['file_path'],
    checkResource: checkFile,
  },
  {
    id: 'incomplete-alert-file',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary: 'The alert in a file lacks a field that is required, or has a value that the CLI does not know.',
    fix: 'Export the alert again.',
  },
  {
    id: 'job-run-trigger',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'A trigger of a job run is empty or off, or runs on each deploy although `prevent_destroy` is set.',
    fix: (spell) => `Set ${spell('on_bundle_deploy')} to true, or remove the trigger.`,
    needs: ['job_runs'],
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
