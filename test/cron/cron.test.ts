import fc from 'fast-check';
import { Cron, Duration } from 'lakeflow-cdk';
import { describeCron } from '../../src/cron/describe';
import { findReferences, pureReference } from '../../src/model/references';
import { findRunValues } from '../../src/schema/run-values';

const next = (text, from, count = 2, timezone = 'UTC') =>
  Cron.parse(text)
    .next({ from: new Date(from), timezone, count })
    .map((date) => date.toISOString().slice(0, 16));

test.each([
  ['0 0 6 ? * 2', '2027-01-01', ['2027-01-04T06:00', '2027-01-11T06:00']],
  ['0 0 22-1 * * ?', '2027-01-01T23:30Z', ['2027-01-02T00:00', '2027-01-02T01:00']],
  ['0 0 0 L-2 * ?', '2027-02-01', ['2027-02-26T00:00', '2027-03-29T00:00']],
  ['0 0 0 1W * ?', '2027-04-15', ['2027-05-03T00:00', '2027-06-01T00:00']],
  ['0 0 0 LW * ?', '2027-01-01', ['2027-01-29T00:00', '2027-02-26T00:00']],
  ['0 0 0 ? * FRI#5', '2027-01-01', ['2027-01-29T00:00', '2027-04-30T00:00']],
  ['0 0 0 ? * 6L', '2027-02-01', ['2027-02-26T00:00', '2027-03-26T00:00']],
  ['0 0 0 1 jan ? 2030', '2027-01-01', ['2030-01-01T00:00']],
  ['0 0 0 30 2 ?', '2027-01-01', []],
])('%s after %s', (text, from, times) => expect(next(text, from)).toEqual(times));

test('a time that daylight saving skips does not fire, and one that it repeats fires on the second pass', () => {
  expect(next('0 30 2 * * ?', '2027-03-27', 2, 'Europe/Warsaw')).toEqual(['2027-03-27T01:30', '2027-03-29T00:30']);
  expect(next('0 30 2 * * ?', '2027-10-30T12:00Z', 1, 'Europe/Warsaw')).toEqual(['2027-10-31T01:30']);
});

test.each([
  ['0 0 6 * * *', "as in '0 0 6 * * ?'"],
  ['0 0 6 * * MON', "as in '0 0 6 ? * MON'"],
  ['30 6 * * 1', "write '0 30 6 ? * MON'"],
  ['@daily', "write '0 0 0 * * ?'"],
  ['0 0 9pm * * ?', 'write 21'],
  ['0 0 6 ? * MONDAY-FRIDAY', 'write MON-FRI'],
  ['0 0 6 ? * MON-FRI/2', 'write 2-6/2'],
  ['0 0 6 ? * 0', '1 (SUN) to 7 (SAT)'],
  ['0 0/60 * * * ?', 'next larger field'],
  ['0 0 6 * * ? * UTC', "write '0 0 6 * * ? *'"],
])('%s is refused with its fix', (text, fix) => expect(() => Cron.parse(text)).toThrow(fix));

test.each([
  ['*/5 * * * *', '0 */5 * * * ?'],
  ['0 6 * * 0,7', '0 0 6 ? * SUN'],
  ['0 6 * * 5-7', '0 0 6 ? * SUN,FRI,SAT'],
  ['0 6 * * mon-fri', '0 0 6 ? * MON-FRI'],
  ['@weekly', '0 0 0 ? * SUN'],
])('Unix %s is %s', (unix, quartz) => expect(String(Cron.fromUnix(unix))).toBe(quartz));

test('what Quartz cannot say, and a zone that Java lacks, are refused', () => {
  expect(() => Cron.fromUnix('0 6 1 * 1')).toThrow('both day fields');
  expect(() => next('0 0 6 * * ?', '2027-01-01', 1, 'utc')).toThrow("use 'UTC'");
});

describe('builders', () => {
  test.each([
    [Cron.hourly({ minute: 5 }), '0 5 * * * ?'],
    [Cron.daily({ hour: 6, minute: 30 }), '0 30 6 * * ?'],
    [Cron.weekly({ day: ['FRI', 'MON'], hour: 7 }), '0 0 7 ? * MON,FRI'],
    [Cron.monthly({ day: 'last', hour: 0 }), '0 0 0 L * ?'],
  ])('%s', (cron, text) => expect(cron.expression).toBe(text));

  test.each([
    ['from 0 to 23, not 24', () => Cron.daily({ hour: 24 })],
    ["'minutes' is not an option", () => Cron.daily({ hour: 6, minutes: 30 })],
    ["not 'MONDAY'", () => Cron.weekly({ day: 'MONDAY', hour: 1 })],
    ['longer than the hour', () => Cron.hourly().spread('a', Duration.hours(2))],
    ['past midnight', () => Cron.monthly({ day: 1, hour: 23 }).spread('a', Duration.hours(2))],
    ['more than once an hour', () => Cron.parse('0 0/5 * * * ?').spread('a', Duration.minutes(5))],
  ])('refuse with: %s', (message, build) => expect(build).toThrow(message));

  test('a slot is fixed by its key, for good', () => {
    // SHA-256 of "abc" starts with ba7816bf, which is 39 modulo 120.
    expect(Cron.daily({ hour: 2 }).spread('abc', Duration.hours(2)).expression).toBe('0 39 2 * * ?');
  });

  test.each([Cron.daily({ hour: 23, minute: 30 }), Cron.weekly({ day: 'SAT', hour: 23 })])(
    'slots fill the window after %s, across midnight too',
    (cron) => {
      const firstAfter = (one, from) => one.next({ from, timezone: 'UTC' })[0];
      const start = firstAfter(cron, new Date('2027-01-01T12:00Z'));
      const delays = Array.from(
        { length: 1000 },
        (_, index) =>
          (firstAfter(cron.spread(`job_${index}`, Duration.minutes(90)), new Date(start - 1000)) - start) / 60_000,
      );
      expect([Math.min(...delays), Math.max(...delays), new Set(delays).size]).toEqual([0, 89, 90]);
    },
  );
});

test.each([
  ['0 30 6,18 ? * MON-FRI', 'at 06:30 and 18:30 on Monday to Friday'],
  ['0 0/15 9-17 * * ?', 'every 15 minutes in the hours 09 to 17'],
  ['0 5 * * * ?', 'every hour at :05'],
  ['0 0 1/4 * * ?', 'every 4 hours from 01:00'],
  ['0 0 0 LW 3,9 ?', 'at 00:00 on the weekday nearest the last day of the month in March and September'],
  ['0 0 0 ? * 2#1', 'at 00:00 on the first Monday of the month'],
  ['0/20 * * * * ?', "on the cron '0/20 * * * * ?'"],
])('%s in words', (text, words) => expect(Object.values(describeCron(text)).join(' ').trim()).toBe(words));

describe('fuzzing', () => {
  const from = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });

  test('any cron text is either refused with a message or fires in order', () => {
    const field = fc.oneof(
      fc.constantFrom('*', '?', '0', '1'),
      from(['0', '1', '5', '31', '99', '*', '?', '/', '-', ',', 'L', 'W', '#', 'MON', 'JAN', 'x', '2030']),
    );
    let accepted = 0;
    fc.assert(
      fc.property(
        fc.tuple(fc.integer({ min: 0, max: 6 }), field, field, fc.boolean()),
        ([index, one, other, byDate]) => {
          const text = (byDate ? ['0', '0', '6', other || '1', '*', '?', '*'] : ['0', '0', '6', '?', '*', '1', '*'])
            .with(index, one)
            .join(' ');
          let cron: Cron;
          try {
            cron = Cron.parse(text);
          } catch (error) {
            return expect(error.message).toMatch(/^cron '.*; ./);
          }
          accepted++;
          const times = cron
            .next({ from: new Date('2027-03-27'), timezone: 'Australia/Lord_Howe', count: 3 })
            .map(Number);
          expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
        },
      ),
      { seed: 20264, numRuns: 3000 },
    );
    expect(accepted).toBeGreaterThan(200);
  });

  test('references and run values are only ever found where they stand', () => {
    const text = fc
      .array(from(['${', '{{', '}', '}}', '.', '`', '[', ']', '0', 'a', '_', '-', 'var', 'job', '(', ')', ' ', '\n']), {
        maxLength: 4,
      })
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (input) => {
        for (const found of [...findReferences(input), ...findRunValues(input)]) expect(input).toContain(found.text);
      }),
      { seed: 20265, numRuns: 5000 },
    );
  });

  test('long, unfinished ones do not stall', () => {
    for (const unit of ['a', 'a_', 'a.', '${', '{{', '{{${a}', '`']) {
      const text = `\${${unit.repeat(100_000)}`;
      expect(pureReference(text)).toBeUndefined();
      expect(
        findReferences(`\${${unit.repeat(900)}!}`).filter(({ valid, text: found }) => valid && found !== '${a}'),
      ).toEqual([]);
      expect(findRunValues(text).filter(({ closed }) => closed)).toEqual([]);
    }
  });
});
