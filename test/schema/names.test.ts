import { resourceClassName } from '../../src/schema/names';

test('a class is named in the singular', () => {
  expect(['cluster_policies', 'postgres_branches', 'features'].map(resourceClassName)).toEqual([
    'ClusterPolicy',
    'PostgresBranch',
    'Feature',
  ]);
});
