import { Cron } from 'lakeflow-cdk';
import { ZONE_IDS } from '../../src/cron/zones';
import { read, withData } from './data';

function answer({ expression, from, zone }) {
  let cron: Cron;
  try {
    cron = Cron.parse(expression);
  } catch {
    return { valid: false };
  }
  const next = cron.next({ from: new Date(from), timezone: zone, count: 5 });
  return { valid: true, next: next.map((date) => date.toISOString().replace('.000', '')) };
}

withData('real Quartz', () => {
  const cases = read('quartz/quartz-cases.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  test('every case that is no quirk agrees on the verdict and the fire times', () => {
    const plain = cases.filter(({ quirk }) => !quirk);
    expect(plain).toHaveLength(2944);
    for (const one of plain) expect({ ...one, ...answer(one) }).toEqual(one);
  });

  test("every quirk gets an answer, and is refused unless it is one of Quartz's bugs", () => {
    const accepted = cases.filter(({ quirk }) => quirk).filter((one) => answer(one).valid);
    expect(accepted.filter(({ why }) => !why.startsWith('bug:'))).toEqual([]);
  });

  test("the zone ids are Java's", () => {
    expect(ZONE_IDS).toEqual(read('quartz/java-timezones.txt').match(/^\S+/gm).sort());
  });
});
