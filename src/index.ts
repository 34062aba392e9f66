export type { FileEvent, TableEvent } from './analysis/firings';
export { type SimulatedRun, type SimulateOptions, simulate } from './analysis/simulate';
export type { Diagnostic, Severity, SourceLocation } from './config/diagnostics';
export type { Preview, ResolvedBundle, ResolvedResources, ResolvedTarget, ResolveOptions } from './config/model';
export { acknowledge } from './core/acknowledge';
export { Bundle, type BundleProps, fromThisFile, type SynthOptions } from './core/bundle';
export type { OnlyIn } from './core/declaration';
export { Group } from './core/group';
export { perTarget } from './core/per-target';
export { Ref } from './core/reference';
export { Resource, type ResourceProps } from './core/resource';
export { Target, type TargetProps } from './core/target';
export { ValidationError } from './core/validation-error';
export { Variable, type VariableProps } from './core/variable';
export type { TimeOfDay, Weekday } from './cron/build';
export { Cron, type CronNextOptions } from './cron/cron';
export { Duration } from './duration';
export { Compute } from './jobs/compute';
export { Defaults, type DefaultsProps } from './jobs/defaults';
export { type AdjustContext, Job, type JobProps } from './jobs/job';
export { type RunDate, type RunTime, RunValue } from './jobs/run-value';
export { ConditionTask, type ConditionTaskProps, ForEachTask, type ForEachTaskProps } from './jobs/tasks/control-flow';
export * from './jobs/tasks/generated/tasks';
export { RawTask, type RawTaskProps } from './jobs/tasks/raw-task';
export { PipelineTask, type PipelineTaskProps, RunJobTask, type RunJobTaskProps } from './jobs/tasks/run-resource';
export {
  type Dependency,
  Task,
  type TaskOutcome,
  type TaskOutputValues,
  type TaskProps,
  type TaskRunValues,
} from './jobs/tasks/task';
export * from './jobs/triggers/event';
export { RawTrigger, type RawTriggerProps } from './jobs/triggers/raw-trigger';
export * from './jobs/triggers/time';
export { Trigger, type TriggerProps } from './jobs/triggers/trigger';
export { FreshnessCheck, type FreshnessCheckProps } from './patterns/freshness-check';
export * from './resources/generated/resources';
export { Pipeline, type PipelineProps } from './resources/pipeline';
export { RawResource, type RawResourceProps } from './resources/raw-resource';
export { reliabilityRules } from './rules/reliability';
export type { BundleRuleContext, JobRuleContext, ReportOptions, Rule, TaskRuleContext } from './rules/rule';
/** The types of nested props, in camelCase, generated from the bundle schema: `api.ClusterSpec` and so on. */
export type * as api from './schema/generated/api';
/** The types of the resolved model, in the bundle's own snake_case: `model.Job` and so on. */
export type * as model from './schema/generated/model';
export type { Dictionary, List, PerTarget, Reference, Value } from './schema/value';
