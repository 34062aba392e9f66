import { get, type Json } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { referencesBelow } from '../../model/references';
import type { JobExport } from './export';
import { impliedRunAs, lacksQueue } from './source';

/** The texts in a job that the CLI replaces, or fails on. */
export function referenceTexts({ settings }: JobExport): string[] {
  return [...new Set(referencesBelow(settings).flatMap(({ text, valid }) => (valid ? text : [])))];
}

function managerNote(deployment: Json | undefined): string | undefined {
  const [kind, state] = [get(deployment, 'kind'), get(deployment, 'metadata_file_path')];
  if (kind === undefined) return undefined;
  if (kind !== 'BUNDLE') return 'Databricks manages this job, so a deploy may be refused or undone';
  return `a bundle manages this job already${state ? `, with its state in ${quoted(state)}` : ''}. Import that bundle instead, or unbind the job there first, or each deploy undoes the other's. Paths may lead to that bundle's uploads, and names may have its prefix`;
}

function queueNote(exported: JobExport): string | undefined {
  if (!lacksQueue(exported)) return undefined;
  return exported.form === 'api'
    ? 'the job has no queue, and the CLI would give it one, so the code turns it off'
    : 'the YAML does not mention the queue, so the CLI turns it on; if the job has none, add queue: { enabled: false }';
}

function identityNote(exported: JobExport): string | undefined {
  const name = exported.envelope.run_as_user_name;
  if (typeof name !== 'string' || exported.settings.run_as) return undefined;
  return impliedRunAs(exported)
    ? `the job runs as ${quoted(name)}, who did not create it, so the code has runAs`
    : `the job runs as ${quoted(name)}; set runAs to keep that, whoever deploys and whatever the bundle's runAs is`;
}

function modeNote(dropped: readonly string[]): string | undefined {
  const effects = [
    ...(dropped.includes('pause_status') ? ['pause the job'] : []),
    ...(dropped.includes('max_concurrent_runs') ? ['let its runs overlap'] : []),
  ];
  return effects.length ? `development mode and presets can now ${listed(effects)}, as they do with others` : undefined;
}

function referenceNote(exported: JobExport): string | undefined {
  const outside = referenceTexts(exported).filter((text) => /^\$\{(?:var|resources)\./.test(text));
  return exported.form === 'bundle' && outside.length
    ? `the job refers to ${listed(outside)}, which the app must have`
    : undefined;
}

/** What to know before the code for a job is deployed. `isIncluded` says that a bundle deploys the job already. */
export function jobNotes(exported: JobExport, dropped: readonly string[], isIncluded: boolean): string[] {
  const { settings, id } = exported;
  return [
    isIncluded ? undefined : managerNote(settings.deployment),
    dropped.length ? `left out wherever they only repeat a default: ${listed(dropped, 'and', 30)}` : undefined,
    modeNote(dropped),
    isIncluded ? undefined : queueNote(exported),
    identityNote(exported),
    id && !settings.permissions && !exported.envelope.access_control_list
      ? `the file lacks the job's permissions, which any of the bundle's would replace; see databricks jobs get-permissions ${id}`
      : undefined,
    settings.triggers ? "for the triggers array, each target needs previews: ['multiple-triggers']" : undefined,
    referenceNote(exported),
  ].filter((note) => note !== undefined);
}
