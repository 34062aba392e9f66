import { PYPROJECT, wheelTask } from '../code-builders';
import { project } from './builders';

const SETUP = 'from setuptools import setup\nsetup(name="shop", entry_points={"any": ["load = shop.cli:main"]})\n';
const fromSetup = (entry_point) =>
  wheelTask({ wheel: { entry_point }, more: {}, files: { 'pyproject.toml': '[build-system]\n', 'setup.py': SETUP } });

export const CASES = {
  'wheel-entry-point': [
    ['warning', "write 'load'", wheelTask({ wheel: { entry_point: 'main' } }), wheelTask(), 'entry_point: main'],
    [
      'warning',
      "called 'shop', not 'store'",
      ...['store', 'Shop'].map((package_name) => wheelTask({ wheel: { package_name } })),
      'package_name: store',
    ],
    [
      'warning',
      "no entry point 'run'",
      ...['', 'from .cli import main as run\n'].map((text) =>
        wheelTask({ wheel: { entry_point: 'run' }, files: { 'src/shop/__init__.py': text } }),
      ),
      'entry_point: run',
    ],
    [
      'warning',
      "has no 'main'",
      wheelTask({ code: 'def run(): pass\n' }),
      wheelTask({ code: 'from .other import *\n' }),
      'entry_point: load',
    ],
    [
      'warning',
      "no module 'shop.app'",
      wheelTask(project(PYPROJECT.replace('cli', 'app'))),
      wheelTask(),
      'entry_point: load',
    ],
    ['warning', "did you mean 'load'?", fromSetup('laod'), fromSetup('load'), 'entry_point: laod'],
    [
      'warning',
      "no entry point 'load'",
      ...['other', 'load'].map((name) =>
        wheelTask(project(`[tool.poetry]\nname = "shop"\n[tool.poetry.plugins.any]\n${name} = "shop.cli:main"\n`)),
      ),
      'entry_point: load',
    ],
  ],
  'wheel-omits-folder': [
    [
      'warning',
      'find_packages leaves',
      ...['src/shop/jobs/cli.py', 'src/shop/jobs/__init__.py'].map((path) =>
        wheelTask({
          more: {},
          files: {
            'pyproject.toml': '',
            'setup.py': SETUP.replace('shop.cli', 'shop.jobs.cli').replace(
              'name=',
              'packages=find_packages("src"), name=',
            ),
            [path]: '',
            'src/shop/jobs/cli.py': 'def main(): pass\n',
          },
        }),
      ),
      'entry_point: load',
    ],
  ],
};
