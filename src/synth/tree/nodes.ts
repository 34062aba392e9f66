// What synthesis knows of constructs. A construct may come from another installed copy, so see `PROTOCOL` before a change.
import { Construct, type IConstruct } from 'constructs';
import type { JsonMap } from '../../base/json';
import type { Site } from '../../base/site';
import type { Preview } from '../../model/bundle';
import type { Acknowledgement } from '../../model/findings';
import type { Origin } from '../../model/origins';
import type { WheelProject } from '../../rules/packages/wheel-project';
import { withoutTags } from '../props/bundle-tags';
import type { Evaluation } from '../props/evaluation';
import type { PathOverride } from '../props/overrides';

/** Props as the user gave them. An app need not be type-checked, so each may be anything. */
export type GivenProps = Readonly<Record<string, unknown>>;

/** Any construct of the library. */
export interface DeclaredNode extends IConstruct {
  readonly _origin: Origin;
  readonly _props: GivenProps;
  _overrides?: readonly PathOverride[];
}

/** A construct that has a key in the document. */
export interface KeyedNode extends DeclaredNode {
  readonly key: string;
}

/** The root of a tree. */
export interface BundleNode extends DeclaredNode {
  readonly name: string;
  readonly outdir: string;
  readonly _seesNoFiles: boolean;
  /** The generated files beside the root file, each with the line that first added it. */
  _files: Map<string, { readonly text: string; readonly site: Site }>;
  _acknowledgements: Omit<Acknowledgement, 'reach'>[];
  /** The target that the CLI makes up when a bundle has none. */
  _defaultTarget(): TargetNode;
}

/** A target, which is also what an app's functions are given. */
export interface TargetNode extends DeclaredNode {
  readonly name: string;
  readonly mode?: string;
  readonly previews: readonly Preview[];
}

/** A scope that adds nothing to keys. */
export interface GroupNode extends DeclaredNode {
  /** The generated file for its resources, from the bundle's root. */
  readonly _file?: string;
}

/** A Python project that is built into a wheel. */
export interface WheelNode extends KeyedNode {
  readonly whl: string;
  /** From the bundle's root. */
  readonly _folder: string;
  readonly _project: WheelProject;
}

/** An entry of a section of `resources`. */
export type ResourceEntry = [key: string, definition: JsonMap];

/** A job, a pipeline or any other resource. */
export interface ResourceNode extends KeyedNode {
  readonly resourceType: string;
  /** The kind of defaults that reach it. Unset for a raw resource, whatever its type. */
  readonly _takesDefaults?: 'job' | 'pipeline';
  /** A reference to one of its fields. */
  field(name: string): object;
  /** What it adds to its section in one target. */
  _entries(evaluation: Evaluation): ResourceEntry[];
}

/** A task of a job, or of a for-each. */
export interface TaskNode extends KeyedNode {
  readonly _job: ResourceNode;
  /** The for-each task that runs this one. */
  readonly _loop?: TaskNode;
  /** The field that holds what it runs, such as `notebook_task`. Unset for a raw task. */
  readonly _type?: string;
  /** What `addDependency()` was given. */
  readonly _added: readonly unknown[];
  /** The props to convert, in which those of the class's own have become the fields that they stand for. */
  _fields(evaluation: Evaluation): object;
  /** The wheel that it needs besides its `libraries`. */
  _wheel?(evaluation: Evaluation): unknown;
}

/** A trigger of a job. */
export interface TriggerNode extends DeclaredNode {
  readonly _job: ResourceNode;
  /** The field of an entry that holds its settings, such as `table_update`. */
  readonly _type: string;
  /** An entry of `triggers`, without its `pause_status`. */
  _entry(evaluation: Evaluation): JsonMap;
}

interface NodesByKind {
  bundle: BundleNode;
  target: TargetNode;
  group: GroupNode;
  variable: KeyedNode;
  artifact: WheelNode;
  resource: ResourceNode;
  task: TaskNode;
  trigger: TriggerNode;
}

/** What a construct is. It is checked in place of `instanceof`, so that two installed copies of the library mix. */
export type NodeKind = keyof NodesByKind;

/** The property that holds a construct's kind. */
export const KIND = Symbol.for('lakeflow-cdk.kind');

function kindOf(value: unknown): NodeKind | undefined {
  return typeof value === 'object' && value !== null ? (value as { [KIND]?: NodeKind })[KIND] : undefined;
}

/** Whether a value is any construct, the user's own too. */
export const { isConstruct } = Construct;

/** Whether a value is a construct of the library. */
export const isDeclared = (value: unknown): value is DeclaredNode => kindOf(value) !== undefined;

/** Whether a value is a construct of this kind. */
export const isKind = <K extends NodeKind>(value: unknown, kind: K): value is NodesByKind[K] => kindOf(value) === kind;

/** Whether a value is a `Job`, which a raw resource of that type is not. */
export const isJob = (value: unknown): boolean => isKind(value, 'resource') && value._takesDefaults === 'job';

/** The values that are constructs of this kind. */
export function ofKind<K extends NodeKind>(values: readonly unknown[], kind: K): NodesByKind[K][] {
  return values.filter((value) => isKind(value, kind));
}

/** The bundle that a construct of the library is in. */
export const bundleOf = (construct: DeclaredNode): BundleNode => construct.node.root as BundleNode;

/** The nearest construct at or above `start` that passes `test`. */
export function enclosing<T extends IConstruct>(
  start: IConstruct | undefined,
  test: (construct: T) => boolean,
): T | undefined {
  let construct = start;
  while (construct && !test(construct as T)) construct = construct.node.scope;
  return construct as T | undefined;
}

/** The ids from below `top` down to `construct`, joined by `_`. Groups add nothing. */
export function keyBelow(top: IConstruct, construct: IConstruct): string {
  let key = construct.node.id;
  for (let scope = construct.node.scope; scope && scope !== top; scope = scope.node.scope) {
    if (kindOf(scope) !== 'group') key = `${scope.node.id}_${key}`;
  }
  return withoutTags(key);
}
