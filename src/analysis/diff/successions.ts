import { CAUSE_SUFFIX } from '../../model/companions';
import { tasksOf } from '../../model/jobs';
import { mapStrings, without } from '../../model/origins';
import { conflictsBetween, departuresBetween, workspaceOf } from '../project/deployment-place';
import { DERIVED } from './changes/resource';
import { Matching, type Trait } from './matching';
import { recreationsOf } from './recreation';
import { onlyIn, type SideResource, type Sides } from './sides';

/** A resource that goes, and the new one that it seems to have become, under another key or in another bundle. */
export interface Succession {
  readonly from: SideResource;
  readonly to: SideResource;
}

const CAUSE_PARAMETER = new RegExp(String.raw`\.\w+${CAUSE_SUFFIX}\b`, 'g');

const content: Trait = ({ fields }) => without(fields, ['name', ...DERIVED]);
const name: Trait = ({ fields }) => (/Untitled$|^\[dev .*\] $/.test(String(fields.name)) ? undefined : fields.name);
/** With companions, a job's tasks read a parameter that is named after its key. */
const tasks: Trait = ({ fields }) =>
  mapStrings(fields.tasks, `${CAUSE_SUFFIX}}}`, (text) => text.replace(CAUSE_PARAMETER, ''));
/** Its own key and those of its tasks, which stay although every path changes with the folder. */
const keys: Trait = ({ key, fields }) => [key, ...tasksOf(fields).map(({ task }) => String(task.task_key))];

export const isMove = ({ from, to }: Succession): boolean => from.member.name !== to.member.name;

/** Whether binding the new key to the deployed resource would keep it. Two bundles may well name one workspace in two ways. */
export function canBind(succession: Succession): boolean {
  const { from, to } = succession;
  const [was, now] = [from, to].map(({ member }) => workspaceOf(member.bundle));
  const isElsewhere = (isMove(succession) ? conflictsBetween : departuresBetween)(was, now).length > 0;
  return from.section !== 'job_runs' && !isElsewhere && !recreationsOf(from, to).length;
}

/** The likely renames and moves in one target of a project. A rename within a bundle is likelier than a move. */
export function successionsIn(bundles: readonly Sides[]): Succession[] {
  const whole = bundles.filter(({ before, after }) => !before?.source.incomplete && !after?.source.incomplete);
  const matching = new Matching(
    whole.flatMap(({ before, after }) => onlyIn(before, after)),
    whole.flatMap(({ before, after }) => onlyIn(after, before)),
  );
  matching.matchAll([content, name, tasks], (one) => !isMove(one));
  matching.matchAll([keys, content, name, tasks], (one) => isMove(one) && canBind(one));
  return matching.successions;
}
