import { commandsAndFlags, ruleIds } from '../../scripts/release/command-line';
import { jsonKeys } from '../../scripts/release/json-keys';
import { folder, run } from '../support';
import { unaccepted } from './breaks';
import { RELEASES, recorded } from './releases';

describe.each([
  ['commands, flags, short forms and choices', 'commands.txt', () => commandsAndFlags(run)],
  ['rule ids', 'rules.txt', () => ruleIds(run)],
  ['keys of the JSON outputs', 'json-keys.txt', () => jsonKeys(run, folder())],
])('the %s', (_subject, file, read) => {
  let today: string[];
  beforeAll(async () => {
    today = await read();
  });

  test.each(RELEASES)('of %s are all still there', (release) => {
    const released = recorded(release, file).trimEnd().split('\n');
    const gone = released.filter((line) => !today.includes(line));
    expect(unaccepted(gone, release)).toEqual([]);
  });
});
