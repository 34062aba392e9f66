// What a tree says beside the configuration: findings about itself, notes and acknowledgements.

import { isPromise } from 'node:util/types';
import type { IConstruct } from 'constructs';
import { asMap, getIn } from '../../base/json';
import { COMPANION_TASK } from '../../model/companions';
import type { Acknowledgement, Finding, Reach } from '../../model/findings';
import { NOTE_METADATA, type Note, noteKind } from '../../model/notes';
import { type Origin, originOf, treePathOf } from '../../model/origins';
import type { TargetConfig } from '../../model/write/layout';
import type { Synthesis } from '../synthesis';
import { type DeclaredNode, enclosing, isDeclared, isKind, ofKind } from './nodes';

/** The origin of any construct. One that is not the library's takes the line of the nearest that is, inside it or around it. */
function originOfConstruct(construct: IConstruct): Origin {
  const nearest = construct.node.findAll().find(isDeclared) ?? enclosing(construct, isDeclared);
  return { ...(nearest as DeclaredNode)._origin, construct };
}

/** What `node.addValidation()` and `node.addDependency()` come to. A dependency between tasks is honoured with the task. */
export function nodeFindings(construct: IConstruct): Finding[] {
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
    if (isKind(construct, 'task') && isKind(other, 'task')) continue;
    const message = `node.addDependency() links only tasks, so nothing would wait for ${other.node.path}`;
    findings.push({ rule: 'unsupported-dependency', message, ...place() });
  }
  return findings;
}

/** A companion is no construct. It is a job that a trigger has brought about. */
function companionNotes(targets: readonly TargetConfig[]): Note[] {
  const keys = targets.flatMap(({ config }) => {
    const jobs = asMap(getIn(config, ['resources', 'jobs']));
    return Object.keys(jobs).filter((key) => isKind(originOf(jobs[key])?.construct, 'trigger'));
  });
  return [...new Set(keys)].map((job) => ({ kind: 'companion', job, task: COMPANION_TASK }));
}

/** The notes on the tasks of a tree, and on the companions that its targets have. */
export function treeNotes({ constructs }: Synthesis, targets: readonly TargetConfig[]): Note[] {
  const notes = companionNotes(targets);
  for (const { node, key, _job: job, _loop: loop } of ofKind(constructs, 'task')) {
    for (const { type, data } of node.metadata) {
      const kind = type === NOTE_METADATA && noteKind(data);
      // The task inside a for-each belongs to its loop, and has no notes.
      if (kind && !loop) notes.push({ kind, job: job.key, task: key });
    }
  }
  return notes;
}

/** A bundle and a target reach further than the tree below them: into included files, and across all that a target has. */
function reachOfScope(origin: Origin): Reach {
  if (isKind(origin.construct, 'bundle')) return { everywhere: true };
  return isKind(origin.construct, 'target') ? { target: origin.construct.name } : { below: treePathOf(origin) };
}

/** The calls of `acknowledge()` in a tree. */
export function treeAcknowledgements({ bundle }: Synthesis): Acknowledgement[] {
  return bundle._acknowledgements.map((one) => ({ ...one, reach: reachOfScope(one.origin) }));
}
