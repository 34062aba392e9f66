import { perTarget } from 'lakeflow-cdk';
import { jobIn, sales } from '../../support';

describe('perTarget', () => {
  test('takes a fallback, a function, nesting and map', () => {
    const size = perTarget({ dev: 1 }, { otherwise: perTarget(({ name }) => name.length) });
    const { bundle } = sales({
      description: size.map((count) => `size ${count}`),
      name: perTarget({ dev: undefined, prod: 'Orders' }),
    });
    expect(jobIn(bundle, 'prod')).toMatchObject({ description: 'size 4', name: 'Orders' });
    expect(jobIn(bundle, 'dev')).toMatchObject({
      description: 'size 1',
      name: '[dev ${workspace.current_user.short_name}] orders',
    });
  });
});
