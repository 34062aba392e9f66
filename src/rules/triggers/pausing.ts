import { type Lineage, lineageOf } from '../../analysis/lineage/lineage';
import { Activity } from '../../analysis/lineage/works';
import { describeUnit, type Unit } from '../../analysis/project/project-target';
import { isPaused } from '../../analysis/triggers';
import { getIn, type Path } from '../../base/json';
import { listed } from '../../base/wording';
import { clisSince, pausesTriggerEntries } from '../../model/cli-versions';
import { pauseOn } from '../../model/data-notes';
import { hasUnknownTriggers, triggersAround } from '../../model/jobs';
import { originsOnPath } from '../../model/origins';
import { SINCE } from '../../schema/cli-changes';
import { isKnownEventTrigger, isTimeTrigger, mayBeTimeTrigger } from '../../schema/trigger-kinds';
import { reportNote } from '../at-note';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

/** The other resources that have a schedule. */
const SCHEDULED = new Map(Object.entries({ alerts: 'alert', quality_monitors: 'monitor' }));

/** Whether it is this target that asks for the PAUSED preset. Against one that all share, UNPAUSED is a plain exception. */
function pausesByOwnPreset({ bundle, source, target }: TargetContext): boolean {
  const at = ['presets', 'trigger_pause_status'];
  if (getIn(bundle, at) !== 'PAUSED') return false;
  if (getIn(source.document, ['targets', target.name, ...at]) !== undefined) return true;
  return getIn(source.document, at) !== 'PAUSED';
}

const isUnpausedForAll = (holder: object, at: Path): boolean =>
  getIn(holder, at) === 'UNPAUSED' && originsOnPath(holder, at).at(-1)?.layer === 'base';

/** What still starts a job or a pipeline that a `pause()` reaches, and the way out. */
function whyNotPaused(unit: Unit, lineage: Lineage): [cause: string, hint: string] | undefined {
  const works = lineage.worksOf(unit);
  const isHidden = unit.section === 'jobs' && hasUnknownTriggers(unit.resource);
  if (isHidden || works.some(({ startsItself, starts }) => startsItself || starts.some(({ isLive }) => isLive)))
    return ['it still starts by itself', 'pause it in the included file or the variable that gives it its trigger'];
  const callers = works.flatMap((work) => [...work.callers]).filter(({ activity }) => activity === Activity.live);
  const names = [...new Set(callers.map((caller) => caller.unit.id))];
  return names.length ? [`it is still run by ${listed(names, 'and', 3)}`, 'pause what runs it too'] : undefined;
}

function checkPauses(context: TargetContext): void {
  const { source, target, project, now } = context;
  if (!source.dataNotes.some(({ isWhole }) => isWhole)) return;
  for (const unit of project().units.filter(({ member }) => member.source === source)) {
    const note = pauseOn(source.dataNotes, unit, target.name);
    const [cause, hint] = (note?.isWhole && whyNotPaused(unit, lineageOf(project(), now))) || [];
    if (note && cause) reportNote(context, note, `pause() reaches ${describeUnit(unit)}, but ${cause}`, { hint });
  }
}

/** Rules about which triggers are paused in a target. */
export const pausingRules: BuiltInRule[] = [
  {
    id: 'pause-without-effect',
    severity: 'error',
    strikes: 'never',
    seesProject: true,
    source: SOURCES.library,
    summary:
      'A job or pipeline that `pause()` reaches still runs: a live job runs it, or its trigger comes from an included file or a variable.',
    fix: 'Pause what starts it too, or acknowledge this if it is meant to go on.',
    checkBundle: checkPauses,
  },
  {
    id: 'trigger-not-paused',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary: `Up to CLI 1.21 at least, development mode and the \`trigger_pause_status\` preset pass over entries of \`triggers\`, so one without a \`pause_status\` stays live. A bundle that needs ${SINCE.pausesEntries} or later is not checked.`,
    fix: (spell) => `Set ${spell('pause_status')} on the entry.`,
    needs: ['triggers'],
    checkTrigger({ trigger: { form, path, entry }, bundle, source, target, report }) {
      if (form !== 'array' || entry.pause_status || bundle.presets?.trigger_pause_status !== 'PAUSED') return;
      if (pausesTriggerEntries(source)) return;
      const pauser = target.mode === 'development' ? 'development mode' : 'the preset';
      const message =
        clisSince(source, SINCE.mayPauseEntries) === 'none'
          ? `${pauser} does not pause entries of \`triggers\`, so this one is live`
          : `${pauser} does not pause entries of \`triggers\` up to CLI 1.21, and perhaps later, so this one may be live`;
      report(message, { at: path });
    },
  },
  {
    id: 'trigger-live-in-development',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 859),
    summary:
      'A development target, or one whose own preset pauses triggers, inherits `UNPAUSED` from what all targets share, so the job, alert or monitor runs there too.',
    fix: 'Leave it unset, since other targets are live by default, or unpause it for this target alone.',
    checkTrigger(context) {
      const { trigger, job, target, source, report } = context;
      const at = [...trigger.path, 'pause_status'];
      // With one target, what is written for all is written for that one.
      if (!isUnpausedForAll(job, at) || (target.mode === 'development' && source.targets.length < 2)) return;
      if (target.mode === 'development')
        report('the trigger is unpaused for all targets, which beats development mode', { at });
      else if (pausesByOwnPreset(context))
        report("the trigger is unpaused for all targets, which beats this target's PAUSED preset", { at });
    },
    checkResource(context) {
      const { kind, resource, target, report } = context;
      const [what, at] = [SCHEDULED.get(kind), ['schedule', 'pause_status']];
      if (!what || !isUnpausedForAll(resource, at)) return;
      if (target.mode === 'development' || pausesByOwnPreset(context))
        report(`the ${what} is unpaused for all targets, so it stays live in this one, which pauses jobs`, { at });
    },
  },
  {
    id: 'backup-schedule-paused',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary:
      'In production, a job has a live event trigger and only a paused schedule behind it, which protects nothing.',
    fix: 'Unpause it, or remove it.',
    checkTrigger({ trigger, key, job, bundle, target, report }) {
      const isPausedSchedule = isTimeTrigger(trigger.kind) && isPaused(trigger);
      if (target.mode !== 'production' || !isPausedSchedule || hasUnknownTriggers(job)) return;
      const live = triggersAround(bundle.resources.jobs, key).filter((one) => !isPaused(one));
      if (live.some(({ kind }) => isKnownEventTrigger(kind)) && !live.some(({ kind }) => mayBeTimeTrigger(kind))) {
        report('the backup schedule is paused, so nothing runs if the events stop', {
          at: [...trigger.path, 'pause_status'],
        });
      }
    },
  },
];
