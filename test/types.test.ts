import { join } from 'node:path';
import { REPOSITORY } from './support';
import { typeErrors } from './support/compiler';

test('the compiler accepts and refuses what test/types/props.ts says that it should', () => {
  expect(typeErrors([join(REPOSITORY, 'test/types/props.ts')])).toEqual([]);
});
