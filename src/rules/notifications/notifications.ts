import { asList, entriesOf, isMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { MAX_WEBHOOKS, notifiesOn } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type JobContext, SOURCES } from '../built-in';

type JobOrTask = model.Job | model.Task;

const UUID = /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const NEEDS_METRIC = [
  ['on_duration_warning_threshold_exceeded', 'RUN_DURATION_SECONDS'],
  ['on_streaming_backlog_exceeded', 'STREAMING_BACKLOG'],
] as const;

/** The same check for a job and for each task. */
function onJobAndTasks(
  check: (owner: JobOrTask, context: JobContext) => void,
): Pick<BuiltInRule, 'checkJob' | 'checkTask'> {
  return { checkJob: (context) => check(context.job, context), checkTask: (context) => check(context.task, context) };
}

function mayMeasure({ health }: JobOrTask, metric: string): boolean {
  if (typeof health === 'string' || typeof health?.rules === 'string') return true;
  return asList(health?.rules).some((rule) => !isKnownText(rule.metric) || rule.metric.startsWith(metric));
}

const listsOf = <T>(block: object | undefined): [string, readonly T[]][] =>
  block ? entriesOf(block as Record<string, T[]>).map(([event, list]) => [event, asList(list)]) : [];

/** Rules about notifications and health. */
export const notificationRules: BuiltInRule[] = [
  {
    id: 'too-many-webhooks',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'An event has more than three webhook destinations.',
    fix: 'Keep three.',
    needs: ['webhook_notifications'],
    ...onJobAndTasks((owner, { report }) => {
      for (const [event, { length }] of listsOf(owner.webhook_notifications)) {
        if (length > MAX_WEBHOOKS)
          report((spell) => `${spell(event)} has ${length} destinations, and the limit is ${MAX_WEBHOOKS}`, {
            at: ['webhook_notifications', event],
          });
      }
    }),
  },
  {
    id: 'invalid-recipient',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'A recipient is not one e-mail address.',
    fix: 'List one address in each item.',
    needs: ['email_notifications'],
    ...onJobAndTasks((owner, { report }) => {
      for (const [event, addresses] of listsOf<string>(owner.email_notifications)) {
        addresses.forEach((address, index) => {
          if (!isKnownText(address) || /^[^\s@,;]+@[^\s@,;]+$/.test(address)) return;
          report(`${quoted(address)} is not one e-mail address`, {
            at: ['email_notifications', event, index],
          });
        });
      }
    }),
  },
  {
    id: 'invalid-webhook-id',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: "A webhook is given by its name or URL instead of its destination's id.",
    fix: (spell) => `Use its id, or a variable with a ${spell('notification_destination')} lookup.`,
    needs: ['webhook_notifications'],
    ...onJobAndTasks((owner, { report }) => {
      for (const [event, webhooks] of listsOf<model.Webhook>(owner.webhook_notifications)) {
        webhooks.forEach(({ id }, index) => {
          if (!id || !isKnownText(id) || UUID.test(id)) return;
          report(`${quoted(id)} is not the id of a notification destination`, {
            at: ['webhook_notifications', event, index],
          });
        });
      }
    }),
  },
  {
    id: 'notification-without-health-rule',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.schema,
    summary:
      'Someone is to hear of a long run or a backlog, but no health rule sets the threshold, so they never will.',
    fix: 'Add the rule under `health`.',
    needs: ['email_notifications', 'webhook_notifications'],
    ...onJobAndTasks((owner, { job, tasks, companionOf, report }) => {
      // A companion shares a block that is a variable with its job, which has the health rules.
      if (companionOf !== undefined) return;
      if (typeof owner.email_notifications === 'string' || typeof owner.webhook_notifications === 'string') return;
      for (const [event, metric] of NEEDS_METRIC) {
        if (!notifiesOn(owner, event)) continue;
        const measurers = owner === job ? [job, ...tasks.map(({ task }) => task)] : [owner, job];
        if (measurers.some((one) => mayMeasure(one, metric))) continue;
        const block = owner.email_notifications?.[event] ? 'email_notifications' : 'webhook_notifications';
        report((spell) => `${spell(event)} never fires without a ${metric} health rule`, { at: [block, event] });
      }
    }),
  },
  {
    id: 'threshold-past-timeout',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('configure-task'),
    summary: 'A health rule warns of a long run only after the timeout has ended it, so it never fires.',
    fix: 'Lower the threshold, or raise the timeout.',
    needs: ['health'],
    ...onJobAndTasks(({ health, timeout_seconds: timeout }, { report }) => {
      if (typeof timeout !== 'number' || timeout <= 0) return;
      asList(health?.rules).forEach(({ metric, value }, index) => {
        if (metric === 'RUN_DURATION_SECONDS' && typeof value === 'number' && value > timeout)
          report(`the threshold of ${value} seconds is past the timeout of ${timeout}`, {
            at: ['health', 'rules', index, 'value'],
          });
      });
    }),
  },
  {
    id: 'health-without-rules',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('Nike-Inc/brickflow', 244),
    summary: 'A `health` block has no rules. It does nothing, and fails on the Terraform engine.',
    fix: 'Add a rule, or remove the block.',
    needs: ['health'],
    ...onJobAndTasks(({ health }, { report }) => {
      if (isMap(health as unknown) && !health?.rules?.length) report('`health` has no rules', { at: ['health'] });
    }),
  },
  {
    id: 'duplicate-health-rule',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 3027),
    summary: 'Two health rules have one metric, usually because a target adds to a list that it means to replace.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
    needs: ['health'],
    ...onJobAndTasks(({ health }, { report }) => {
      asList(health?.rules).forEach(({ metric }, index, all) => {
        if (metric && all.findIndex((other) => other.metric === metric) < index)
          report(`there are two health rules for ${metric}`, { at: ['health', 'rules', index] });
      });
    }),
  },
];
