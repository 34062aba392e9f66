import { widgetsOf } from '../../src/code/widgets';
import { programOf } from '../support/code';

const GET = 'dbutils.widgets.get("day")';

describe('Python', () => {
  test.each([
    [GET, true],
    [`x = int(\n    dbutils\n    .widgets.get(name='day')\n)`, true],
    ['NAME = "day"\ndbutils.widgets.get(NAME)', true],
    ['f"{dbutils.widgets.get(\'day\')}"', true],
    [`def main():\n    ${GET}\nif __name__ == "__main__":\n    main()`, true],
    [`try:\n    ${GET}\nfinally:\n    pass`, true],
    [`if ${GET}:\n    pass`, true],
    [`def main():\n    ${GET}`, false],
    [`def main():\n    main()\n    ${GET}`, false],
    [`try:\n    ${GET}\nexcept Exception:\n    pass`, false],
    [`if a:\n    pass\nelse:\n    ${GET}`, false],
    [`a or ${GET}`, false],
    [`try:\n    ${GET}\nexcept Exception as error:\n    log(error)\n    raise`, true],
    [`def f():\n    if "day" not in dbutils.widgets.getAll(): return\n    ${GET}\nf()`, false],
    ['dbutils.widgets.getArgument("day", "1")', false],
    [`# ${GET}`, undefined],
    [`"""\n${GET}\n"""`, undefined],
    ['NAME = "day"\nNAME = "other"\ndbutils.widgets.get(NAME)', undefined],
    ['NAME = "day"\nfor NAME in names:\n    dbutils.widgets.get(NAME)', undefined],
  ])('in %j, that the widget is needed is %s', (code, isNeeded) => {
    expect(widgetsOf(programOf('a.py', code)).reads.map((read) => [read.name, read.isNeeded])).toEqual(
      isNeeded === undefined ? [] : [['day', isNeeded]],
    );
  });

  test.each([
    ['def f():\n    yield\n', true],
    ['x = %sx ls\n%load_ext autoreload\n', true],
    ['@a\n\n@b\ndef f(): pass\n', true],
    ['x = (1,\n', false],
    ['a b\n', false],
    [`x = ${'['.repeat(300)}${']'.repeat(300)}\n`, false],
  ])('that %j parses is %s', (code, isSound) => {
    expect(programOf('a.py', code).isSound()).toBe(isSound);
  });

  test('imports have their modules and names', () => {
    const { python } = programOf('a.py', 'import a.b as c, d\nfrom ..e.f import (g as h,\n  i)\n"import j"');
    expect(python.imports().map(({ module, names }) => [module, ...names])).toEqual([
      ['a.b'],
      ['d'],
      ['..e.f', 'g', 'i'],
    ]);
  });
});
