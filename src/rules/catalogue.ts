import type { BuiltInRule } from './built-in';
import { accessModeRules } from './checks/access-modes';
import { clusterRules } from './checks/clusters';
import { appRule } from './checks/code/apps';
import { argumentRule } from './checks/code/arguments';
import { dbtRule } from './checks/code/dbt';
import { entryPointRule } from './checks/code/entry-points';
import { featureRules } from './checks/code/features';
import { importRule } from './checks/code/imports';
import { installRule } from './checks/code/installs';
import { languageRule, separatorRule } from './checks/code/languages';
import { missingNotebookRule } from './checks/code/notebooks';
import { parameterRule } from './checks/code/parameters';
import { sqlParameterRule } from './checks/code/sql-parameters';
import { taskValueRule } from './checks/code/task-values';
import { unreadRule } from './checks/code/unread';
import { uploadedFileRules } from './checks/code/uploaded-files';
import { wheelRules } from './checks/code/wheels';
import { companionRules } from './checks/companions';
import { computeRules } from './checks/compute';
import { constructRules } from './checks/constructs';
import { engineRules } from './checks/engine';
import { eventTriggerRules } from './checks/event-triggers';
import { fileRules } from './checks/files';
import { freshnessRules } from './checks/freshness';
import { identityRules } from './checks/identity';
import { limitRules } from './checks/limits';
import { lineageRules } from './checks/lineage';
import { lookupRules } from './checks/lookups';
import { nameRules } from './checks/names';
import { nodeRules } from './checks/nodes';
import { notificationRules } from './checks/notifications';
import { parameterRules } from './checks/parameters';
import { pathFormRules } from './checks/path-forms';
import { pipelineRules } from './checks/pipelines';
import { principalRule } from './checks/principals';
import { readingRules } from './checks/reading';
import { referenceRules } from './checks/references';
import { resourceRules } from './checks/resources';
import { runValueRules } from './checks/run-values';
import { runtimeVersionRule } from './checks/runtime-versions';
import { scheduleRules } from './checks/schedules';
import { settingRules } from './checks/settings';
import { shapeRules } from './checks/shape';
import { sharingRules } from './checks/sharing';
import { targetRules } from './checks/targets';
import { taskRules } from './checks/tasks';
import { triggerFormRules } from './checks/trigger-forms';
import { uploadRules } from './checks/uploads';
import { RELIABILITY } from './reliability';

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
