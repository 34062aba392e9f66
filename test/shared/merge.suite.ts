import { join } from 'node:path';
import { runHere } from '../support';
import { DATA, list, read, withData } from './data';

withData('the merge cases', () => {
  const cases = list('merge')
    .filter((name) => /^\d/.test(name))
    .flatMap((name) =>
      list(`merge/${name}`).flatMap(
        (file) =>
          /^expected\.(.*)\.json$/
            .exec(file)
            ?.slice(1)
            .map((target) => [name, target]) ?? [],
      ),
    );

  test.each(cases)('%s in %s', async (name, target) => {
    const input = join(DATA, 'merge', name, 'input.yml');
    const { stdout } = await runHere([
      'resolve',
      input,
      '--target',
      target,
      '--user',
      'deployer@example.com',
      '--format',
      'json',
    ]);
    expect(JSON.parse(stdout).resources).toEqual(JSON.parse(read('merge', name, `expected.${target}.json`)));
  });
});
