import * as library from 'lakeflow-cdk';
import { parseApi } from '../../scripts/release/api';
import { breakingChanges } from '../../scripts/release/compare-api';
import { declarationsOf } from '../../scripts/release/compiler';
import { REPOSITORY } from '../support';
import { unaccepted } from './breaks';
import { RELEASES, recorded } from './releases';

describe.each(RELEASES)('the API of %s', (release) => {
  const api = parseApi(recorded(release, 'api.txt'));

  test('is still declared, with nothing removed, narrowed or newly required', () => {
    expect(unaccepted(breakingChanges(api, declarationsOf(REPOSITORY)), release)).toEqual([]);
  });

  test('still has its classes and values at run time', () => {
    const names = [...api].filter(([, { kind }]) => kind !== 'type').map(([name]) => name);
    expect(names).toContain('Bundle');
    const gone = names.filter((name) => !(name in library)).map((name) => `${name} is no longer exported`);
    expect(unaccepted(gone, release)).toEqual([]);
  });
});
