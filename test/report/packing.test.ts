import fc from 'fast-check';
import { packValues, unpackValues } from '../../src/report/packing';

const throughFile = (value) => unpackValues(JSON.parse(JSON.stringify(packValues(value, String))));

test('packing gives any plain data back, and keeps a large id exact', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => JSON.stringify(throughFile([value])) === JSON.stringify([value])),
    { seed: 15, numRuns: 300 },
  );
  const tricky = JSON.parse('{ "__proto__": { "a": 1 }, "b": [[], {}, "", "1", 1, "true", true, null, "null", [-1]] }');
  expect(JSON.stringify(throughFile(tricky))).toBe(JSON.stringify(tricky));
  expect(throughFile({ id: 2n ** 62n, gone: undefined })).toStrictEqual({ id: '4611686018427387904' });
});
