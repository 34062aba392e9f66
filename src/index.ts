export type { FileEvent, JobEvent, TableEvent } from './analysis/timing/simulation/events';
export type { SimulatedRun } from './analysis/timing/simulation/run-log';
export { type SimulateOptions, simulate } from './analysis/timing/simulation/simulate';
export { Duration } from './base/duration';
export type { Dictionary, List, PerTarget, Reference, Value } from './base/value';
export { acknowledge } from './constructs/core/acknowledge';
export { Asset } from './constructs/core/asset';
export { Bundle, type BundleProps, fromThisFile, type SynthOptions } from './constructs/core/bundle';
export type { OnlyIn } from './constructs/core/declaration';
export { Group, type GroupProps } from './constructs/core/group';
export type { LineageProps } from './constructs/core/lineage-props';
export { pause } from './constructs/core/pause';
export { perTarget } from './constructs/core/per-target';
export { PythonWheel, type PythonWheelProps } from './constructs/core/python-wheel';
export { Ref } from './constructs/core/reference';
export { Resource, type ResourceProps } from './constructs/core/resource';
export { Target, type TargetProps } from './constructs/core/target';
export { Testing, type TestingBundleProps } from './constructs/core/testing';
export { Variable, type VariableProps } from './constructs/core/variable';
export { Compute } from './constructs/jobs/compute';
export {
  Defaults,
  type DefaultsProps,
  type JobDefaults,
  type PipelineDefaults,
  type TaskDefaults,
  type TriggerDefaults,
} from './constructs/jobs/defaults';
export { type AdjustContext, Job, type JobProps } from './constructs/jobs/job';
export { type RunDate, type RunTime, RunValue } from './constructs/jobs/run-value';
export {
  ConditionTask,
  type ConditionTaskProps,
  ForEachTask,
  type ForEachTaskProps,
} from './constructs/jobs/tasks/control-flow';
export * from './constructs/jobs/tasks/generated/tasks';
export { PythonWheelTask, type PythonWheelTaskProps } from './constructs/jobs/tasks/python-wheel-task';
export { RawTask, type RawTaskProps } from './constructs/jobs/tasks/raw-task';
export {
  PipelineTask,
  type PipelineTaskProps,
  RunJobTask,
  type RunJobTaskProps,
} from './constructs/jobs/tasks/run-resource';
export {
  type Dependency,
  Task,
  type TaskOutcome,
  type TaskOutputValues,
  type TaskProps,
  type TaskRunValues,
} from './constructs/jobs/tasks/task';
export * from './constructs/jobs/triggers/event';
export {
  JobCompletionTrigger,
  type JobCompletionTriggerProps,
  type MonitoredJob,
} from './constructs/jobs/triggers/job-completion';
export { RawTrigger, type RawTriggerProps } from './constructs/jobs/triggers/raw-trigger';
export * from './constructs/jobs/triggers/time';
export { Trigger, type TriggerProps } from './constructs/jobs/triggers/trigger';
export { Deadline, type DeadlineProps } from './constructs/patterns/deadline';
export { FreshnessCheck } from './constructs/patterns/freshness-check';
export type { FreshnessCheckProps, FreshOutput } from './constructs/patterns/freshness-props';
export * from './constructs/resources/generated/resources';
export { Pipeline, type PipelineProps } from './constructs/resources/pipeline';
export { RawResource, type RawResourceProps } from './constructs/resources/raw-resource';
export type { TimeOfDay, Weekday } from './cron/build';
export { Cron, type CronNextOptions } from './cron/cron';
export type { Preview, ResolvedBundle, ResolvedResources, ResolvedTarget, ResolveOptions } from './model/bundle';
export type { Diagnostic, Severity, SourceLocation } from './model/diagnostics';
export { reliabilityRules } from './rules/reliability/reliability';
export {
  type BundleRuleContext,
  type DataAccess,
  type DataRuleContext,
  isUnresolved,
  type JobRuleContext,
  type ReportOptions,
  type ResourceRuleContext,
  type Rule,
  type TaskRuleContext,
  type TriggerRuleContext,
  type UnknownWrites,
} from './rules/rule';
/** The types of nested props, in camelCase, generated from the bundle schema: `api.ClusterSpec` and so on. */
export type * as api from './schema/generated/api';
/** The types of the resolved model, in the bundle's own snake_case: `model.Job` and so on. */
export type * as model from './schema/generated/model';
export { ValidationError } from './synth/validation-error';
