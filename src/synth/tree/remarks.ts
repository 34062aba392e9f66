// What a tree says beside the configuration: findings about itself, notes and acknowledgements.
import { isPromise } from 'node:util/types';
import type { IConstruct } from 'constructs';
import { asMap, getIn, type JsonMap } from '../../base/json';
import { type Declaration, enclosing, kindOf } from '../../constructs/core/declaration';
import type { Resource } from '../../constructs/core/resource';
import type { Target } from '../../constructs/core/target';
import { COMPANION_TASK } from '../../model/companions';
import type { Acknowledgement, Finding, Reach } from '../../model/findings';
import { NOTE_METADATA, type Note, noteKind } from '../../model/notes';
import { type Origin, originOf, treePathOf } from '../../model/origins';
import type { Tree } from './tree';

/** The origin of any construct. One that is not the library's takes the line of the nearest that is, inside it or around it. */
function originOfConstruct(construct: IConstruct): Origin {
  const nearest = construct.node.findAll().find(kindOf) ?? enclosing(construct, (scope) => kindOf(scope) !== undefined);
  return { ...(nearest as Declaration)._origin, construct };
}

/** What `node.addValidation()` and `node.addDependency()` come to. A dependency between tasks is honoured with the task. */
function nodeFindings(construct: IConstruct): Finding[] {
  const { node } = construct;
  const place = (): Pick<Finding, 'path' | 'origins'> => ({ path: [], origins: [originOfConstruct(construct)] });
  const findings = node.validate().map(
    (message): Finding => ({
      rule: 'construct-validation',
      message: isPromise(message) ? 'the validation is async, so its answer comes too late' : String(message),
      ...place(),
    }),
  );
  for (const other of node.dependencies) {
    if (kindOf(construct) === 'task' && kindOf(other) === 'task') continue;
    const message = `node.addDependency() links only tasks, so nothing would wait for ${other.node.path}`;
    findings.push({ rule: 'unsupported-dependency', message, ...place() });
  }
  return findings;
}

/** What is wrong with the tree itself, in any target. */
export function treeFindings({ constructs }: Tree): Finding[] {
  return constructs.flatMap(nodeFindings);
}

/** A companion is no construct. It is a job that a trigger has brought about. */
function companionNotes(targets: readonly { readonly config: JsonMap }[]): Note[] {
  const keys = targets.flatMap(({ config }) => {
    const jobs = asMap(getIn(config, ['resources', 'jobs']));
    return Object.keys(jobs).filter((key) => kindOf(originOf(jobs[key])?.construct) === 'trigger');
  });
  return [...new Set(keys)].map((job) => ({ kind: 'companion', job, task: COMPANION_TASK }));
}

/** The notes on the tasks of a tree, and on the companions that its targets have. */
export function treeNotes({ constructs }: Tree, targets: readonly { readonly config: JsonMap }[]): Note[] {
  const notes = companionNotes(targets);
  for (const task of constructs) {
    for (const { type, data } of kindOf(task) === 'task' ? task.node.metadata : []) {
      const kind = type === NOTE_METADATA && noteKind(data);
      const job = (task as Declaration)._owner as Resource;
      // The task inside a for-each belongs to its loop, and has no notes.
      if (kind && kindOf(job) === 'resource')
        notes.push({ kind, job: job.key, task: (task as IConstruct & { key: string }).key });
    }
  }
  return notes;
}

/** A bundle and a target reach further than the tree below them: into included files, and across all that a target has. */
function reachOfScope(origin: Origin): Reach {
  const kind = kindOf(origin.construct);
  if (kind === 'bundle') return { everywhere: true };
  return kind === 'target' ? { target: (origin.construct as Target).name } : { below: treePathOf(origin) };
}

/** The calls of `acknowledge()` in a tree. */
export function treeAcknowledgements({ bundle }: Tree): Acknowledgement[] {
  return bundle._acknowledgements.map((one) => ({ ...one, reach: reachOfScope(one.origin) }));
}
