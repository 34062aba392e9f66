import { unaccepted } from './breaks';

const CHANGE = 'Job.key was removed';
const BREAKS = [{ releases: ['one'], change: CHANGE, step: 'Read `jobKey`' }];
const changelog = (upgrade: string, gains: string): string =>
  `## Since one\n\n### To upgrade\n\n- ${upgrade}\n\n### What you gain\n\n- ${gains}\n`;

test('a break is accepted only if the changelog has its upgrade step', () => {
  expect(unaccepted([CHANGE, 'other'], 'one', BREAKS, changelog('Read `jobKey` instead.', 'Less.'))).toEqual(['other']);
  expect(unaccepted([CHANGE], 'one', BREAKS, changelog('Nothing.', 'Read `jobKey` instead.'))).toEqual([CHANGE]);
  expect(unaccepted([CHANGE], 'two', BREAKS, changelog('Read `jobKey` instead.', 'Less.'))).toEqual([CHANGE]);
});
