import { projectIn } from '../../../src/code/python/project';
import { codeWith } from '../../support/code';

describe('Python projects', () => {
  const project = (files) => projectIn(codeWith(files))('/code');

  test('what the build works out is unknown', () => {
    const found = project({
      'pyproject.toml': '[project]\nname = "a"\ndynamic = ["version", "scripts", "dependencies"]',
    });
    expect(found).toMatchObject({ name: 'a', version: undefined, entryPoints: undefined, dependencies: undefined });
    expect(project({ 'setup.py': 'setup(name="a", version=a.version, entry_points=POINTS)' })).toMatchObject({
      version: undefined,
      entryPoints: undefined,
    });
  });

  test('what is optional or no text is no dependency', () => {
    const text =
      '[project]\nname = "a"\ndependencies = [{a = 1}]\n[tool.poetry.dependencies]\nb = {optional = true}\nc = "1"';
    expect(project({ 'pyproject.toml': text }).dependencies).toEqual(['', 'c']);
  });

  test.each([{ 'pyproject.toml': '[project' }, { 'setup.py': 'setup(name="a"' }, {}])('%j is no project', (files) => {
    expect(project(files)).toBeUndefined();
  });
});
