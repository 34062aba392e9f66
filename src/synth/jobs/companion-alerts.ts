import { fingerprint, get, getIn, type Json, type JsonMap } from '../../base/json';
import { MAX_WEBHOOKS, notifiesOn, tasksOf } from '../../model/jobs';
import { carry, concat, mapChildren } from '../../model/origins';

/** The blocks that name recipients, and how many each takes for one event. */
const CHANNELS = { email_notifications: Infinity, webhook_notifications: MAX_WEBHOOKS };
const MUTES = ['no_alert_for_skipped_runs', 'no_alert_for_canceled_runs'];

/** The items of some lists, each once, and no more than `most`. */
function united(lists: readonly Json[][], most: number): Json[] {
  const seen = new Set<string>();
  return mapChildren(concat(...lists), (item) => {
    if (seen.size >= most || seen.has(fingerprint(item))) return undefined;
    seen.add(fingerprint(item));
    return item;
  });
}

/** One block with the `on_failure` of several. A reference cannot be taken apart or added to, so it stands alone. */
function failureBlock(blocks: readonly unknown[], most: number): Json | undefined {
  const lists = blocks.map((block) => get(block, 'on_failure'));
  const written = united(lists.filter(Array.isArray), most);
  const recipients = written.length ? written : lists.find((list) => typeof list === 'string');
  return recipients ? { on_failure: recipients } : blocks.find((block) => typeof block === 'string');
}

/** The kinds of failed run that none of some tasks wants to hear of. */
function mutedByAll(tasks: readonly unknown[]): JsonMap | undefined {
  const muted = MUTES.filter((flag) => tasks.every((task) => getIn(task, ['notification_settings', flag]) === true));
  return muted.length ? Object.fromEntries(muted.map((flag) => [flag, true])) : undefined;
}

/**
 * Makes a companion tell of its own failure, which may be that it cannot start `job`. It tells those who hear when the
 * job fails or, if nobody does, those who hear when one of its tasks fails.
 */
export function addAlerts(companion: JsonMap, job: JsonMap): void {
  const isOwn = notifiesOn(job, 'on_failure');
  const owners = isOwn ? [job] : tasksOf(job).flatMap(({ task }) => (notifiesOn(task, 'on_failure') ? task : []));
  if (!owners.length) return;
  for (const [channel, most] of Object.entries(CHANNELS)) {
    const blocks = owners.map((owner) => get(owner, channel));
    const block = failureBlock(blocks, most);
    if (block) companion[channel] = block;
  }
  const muted = isOwn ? undefined : mutedByAll(owners);
  if (muted) companion.notification_settings = muted;
  else if (isOwn && job.notification_settings) carry(companion, 'notification_settings', job);
}
