import type { IConstruct } from 'constructs';
import { groupBy } from '../../base/json';
import type { Acknowledgement, Finding, Reach } from '../../model/findings';
import type { Note } from '../../model/notes';
import { noteKind } from '../../model/notes';
import type { Origin } from '../../model/origins';
import { treePathOf } from '../../model/origins';
import type { Bundle } from './bundle';
import { type Declaration, enclosing, kindOf, standInFor, suspectTextIn } from './declaration';
import { foreignReference } from './foreign-text';
import type { Resource } from './resource';
import { Target } from './target';
import type { Variable } from './variable';

/** The type of the metadata with which a construct notes a fact about a task. */
const NOTE = 'lakeflow-cdk:note';

/** A construct tree, sorted for synthesis. */
export interface Tree {
  readonly bundle: Bundle;
  readonly constructs: readonly IConstruct[];
  /** Never empty: a bundle that declares none has `default`. */
  readonly targets: readonly Target[];
  readonly declaresTargets: boolean;
  readonly variables: readonly Variable<unknown>[];
  readonly resources: readonly Resource[];
  /** The tasks and triggers of each job, and the task of each loop. */
  readonly members: ReadonlyMap<IConstruct | undefined, readonly Declaration[]>;
}

/** Stands in for the target that the CLI makes up when a bundle has none. */
function implicitTarget(bundle: Bundle): Target {
  return Object.assign(new Target(standInFor(bundle), 'default'), { _origin: bundle._origin });
}

/** Sorts the constructs of a bundle. */
export function readTree(bundle: Bundle): Tree {
  const constructs = bundle.node.findAll();
  const declarations = constructs.filter(kindOf) as Declaration[];
  const byKind = groupBy(declarations, kindOf);
  const targets = byKind.get('target') as Target[] | undefined;
  return {
    bundle,
    constructs,
    targets: targets ?? [implicitTarget(bundle)],
    declaresTargets: targets !== undefined,
    variables: (byKind.get('variable') ?? []) as Variable<unknown>[],
    resources: (byKind.get('resource') ?? []) as Resource[],
    members: groupBy(declarations, (declaration) => declaration._owner),
  };
}

/** The origin of any construct. One that is not the library's takes the line of the nearest that is, inside it or around it. */
function originOfConstruct(construct: IConstruct): Origin {
  const nearest = construct.node.findAll().find(kindOf) ?? enclosing(construct, (scope) => kindOf(scope) !== undefined);
  return { ...(nearest as Declaration)._origin, construct };
}

/** What `node.addValidation()` and `node.addDependency()` come to. A dependency between tasks is honoured with the task. */
function nodeFindings(construct: IConstruct): Finding[] {
  const { node } = construct;
  const place = (): Pick<Finding, 'path' | 'origins'> => ({ path: [], origins: [originOfConstruct(construct)] });
  const findings = node
    .validate()
    .map((message): Finding => ({ rule: 'construct-validation', message: String(message), ...place() }));
  for (const other of node.dependencies) {
    if (kindOf(construct) === 'task' && kindOf(other) === 'task') continue;
    const message = `node.addDependency() links only tasks, so nothing would wait for ${other.node.path}`;
    findings.push({ rule: 'unsupported-dependency', message, ...place() });
  }
  return findings;
}

/** What is wrong with the tree itself, in any target. */
export function treeFindings({ bundle, constructs }: Tree): Finding[] {
  const foreign = suspectTextIn(bundle).flatMap(({ reference, owner, origin, severity }) => {
    const gravity = severity();
    return gravity ? foreignReference(reference, owner, origin, gravity) : [];
  });
  return [...constructs.flatMap(nodeFindings), ...foreign];
}

/** The notes on the tasks of a tree. */
export function treeNotes({ constructs }: Tree): Note[] {
  const notes: Note[] = [];
  for (const task of constructs) {
    for (const { type, data } of kindOf(task) === 'task' ? task.node.metadata : []) {
      const kind = type === NOTE && noteKind(data);
      const job = kind && enclosing<Resource>(task, (scope) => kindOf(scope) === 'resource');
      if (kind && job) notes.push({ kind, job: job.key, task: (task as IConstruct & { key: string }).key });
    }
  }
  return notes;
}

/** A bundle and a target reach further than the tree below them: into included files, and across all that a target has. */
function reachOf(origin: Origin): Reach {
  const kind = kindOf(origin.construct);
  if (kind === 'bundle') return { everywhere: true };
  return kind === 'target' ? { target: (origin.construct as Target).name } : { below: treePathOf(origin) };
}

/** The calls of `acknowledge()` in a tree. */
export function treeAcknowledgements({ bundle }: Tree): Acknowledgement[] {
  return bundle._acknowledgements.map((one) => ({ ...one, reach: reachOf(one.origin) }));
}
