import type { BuiltInRule } from './built-in';
import { appRule } from './code/apps';
import { argumentRule } from './code/arguments';
import { dbtRule } from './code/dbt';
import { featureRules } from './code/features';
import { languageRule, separatorRule } from './code/languages';
import { missingNotebookRule } from './code/notebooks';
import { parameterRule } from './code/parameters';
import { sqlParameterRule } from './code/sql-parameters';
import { taskValueRule } from './code/task-values';
import { unreadRule } from './code/unread';
import { uploadedFileRules } from './code/uploaded-files';
import { accessModeRules } from './compute/access-modes';
import { clusterRules } from './compute/clusters';
import { computeRules } from './compute/compute';
import { nodeRules } from './compute/nodes';
import { runtimeVersionRule } from './compute/runtime-versions';
import { limitRules } from './fields/limits';
import { nameRules } from './fields/names';
import { shapeRules } from './fields/shape';
import { fileRules } from './files/files';
import { pathFormRules } from './files/path-forms';
import { referenceRules } from './files/references';
import { uploadRules } from './files/uploads';
import { identityRules } from './identity/identity';
import { principalRule } from './identity/principals';
import { lineageRules } from './lineage/lineage';
import { lookupRules } from './lineage/lookups';
import { notificationRules } from './notifications/notifications';
import { entryPointRule } from './packages/entry-points';
import { importRule } from './packages/imports';
import { installRule } from './packages/installs';
import { wheelRules } from './packages/wheels';
import { parameterRules } from './parameters/parameters';
import { runValueRules } from './parameters/run-values';
import { RELIABILITY } from './reliability/reliability';
import { pipelineRules } from './resources/pipelines';
import { resourceRules } from './resources/resources';
import { constructRules } from './sources/constructs';
import { engineRules } from './sources/project';
import { readingRules } from './sources/reading';
import { settingRules } from './targets/settings';
import { sharingRules } from './targets/sharing';
import { targetRules } from './targets/targets';
import { taskRules } from './tasks/tasks';
import { companionRules } from './triggers/companions';
import { eventTriggerRules } from './triggers/events';
import { triggerFormRules } from './triggers/forms';
import { freshnessRules } from './triggers/freshness';
import { scheduleRules } from './triggers/schedules';

/** The rules that always run, by subject. */
const SUBJECTS: Readonly<Record<string, readonly BuiltInRule[]>> = {
  Triggers: [...triggerFormRules, ...eventTriggerRules, ...companionRules, ...freshnessRules],
  'Lineage and other bundles': [...lineageRules, ...lookupRules],
  Schedules: scheduleRules,
  Tasks: taskRules,
  Compute: [...computeRules, ...clusterRules, runtimeVersionRule, ...nodeRules, ...accessModeRules],
  Pipelines: pipelineRules,
  'Parameters and run-time values': [...parameterRules, ...runValueRules],
  'A task and its code': [
    parameterRule,
    sqlParameterRule,
    argumentRule,
    taskValueRule,
    languageRule,
    separatorRule,
    missingNotebookRule,
    unreadRule,
    ...featureRules,
    ...uploadedFileRules,
    dbtRule,
    appRule,
  ],
  'Wheels and packages': [installRule, importRule, entryPointRule, ...wheelRules],
  Notifications: notificationRules,
  Identity: [...identityRules, principalRule],
  'Names and ids': nameRules,
  Limits: limitRules,
  'Files and references': [...fileRules, ...pathFormRules, ...uploadRules, ...referenceRules],
  'Other resources': resourceRules,
  'Targets and settings': [...targetRules, ...sharingRules, ...settingRules],
  'Shape and keys': shapeRules,
  'Reading YAML': readingRules,
  'Acknowledgements, your own rules and the project': engineRules,
  Constructs: constructRules,
};

/** The rules that always run. */
export const ALWAYS: readonly BuiltInRule[] = Object.values(SUBJECTS).flat();

/** Every rule of the library by id, whether it runs or has to be asked for. */
export const CATALOGUE: ReadonlyMap<string, BuiltInRule> = new Map(
  [...ALWAYS, ...RELIABILITY].map((rule) => [rule.id, rule]),
);

/** Every rule under the heading that it is listed with. */
export const SECTIONS: readonly (readonly [string, readonly BuiltInRule[]])[] = [
  ...Object.entries(SUBJECTS),
  ['Reliability (opt-in)', RELIABILITY],
];

/** A rule's severity, and whether it can be acknowledged. */
export function describeSeverity({ severity, acknowledgeable }: BuiltInRule): string {
  return acknowledgeable === false ? `${severity}, cannot be acknowledged` : severity;
}
