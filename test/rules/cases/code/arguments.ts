import { inMain, notebook, PARAMETER, parser, script, wheelTask } from '../code-builders';
import { AT_NOTEBOOK, AT_SCRIPT } from './builders';

export const CASES = {
  'argument-mismatch': [
    [
      'warning',
      'did you mean --day?',
      ...['--dya', '--day'].map((flag) => script(parser('"--day"'), [flag, 'a'])),
      '- --dya',
    ],
    [
      'warning',
      'every job parameter is passed on',
      ...['"--a"', '"--day"'].map((flag) =>
        wheelTask({ code: inMain(parser(flag, '"--b"')), wheel: { named_parameters: { b: '1' } }, fields: PARAMETER }),
      ),
      'python_wheel_task:',
    ],
    [
      'warning',
      "add '--day' and '{{job.parameters.day}}' to it",
      ...[undefined, ['--day', '{{job.parameters.day}}']].map((list) =>
        script(parser('"--day", required=True'), list, PARAMETER),
      ),
      AT_SCRIPT,
    ],
    [
      'warning',
      'as one word',
      ...['--day a', '--day=a b'].map((word) => script(parser('"--day"'), [word])),
      '- --day a',
    ],
    ['warning', "the value 'a'", ...['"--day"', '"day"'].map((name) => script(parser(name), ['a'])), '- a'],
    [
      'warning',
      'needs a value',
      ...['', ', action="store_true"'].map((more) => script(parser(`"--all"${more}`), ['--all'])),
      '- --all',
    ],
    [
      'warning',
      'takes no value',
      ...[', action="store_true"', ''].map((more) =>
        wheelTask({ code: inMain(parser(`"--all"${more}`)), wheel: { named_parameters: { all: 'a' } } }),
      ),
      'all: a',
    ],
    [
      'warning',
      'pass dev or prod',
      ...['test', '{{job.name}}'].map((value) => script(parser('"--env", choices=["dev", "prod"]'), ['--env', value])),
      '- test',
    ],
    ['warning', 'sys.argv[2]', ...[2, 1].map((index) => script(`import sys\nsys.argv[${index}]`, ['a'])), AT_SCRIPT],
    [
      'warning',
      'called with no arguments',
      ...['day', 'day=None, *rest'].map((list) => wheelTask({ code: `def main(${list}):\n    pass\n` })),
      'entry_point: load',
    ],
    [
      'warning',
      'come as widgets',
      notebook(parser('"--day"')),
      notebook(parser('"--day"').replace('parse_args()', 'parse_args([])')),
      AT_NOTEBOOK,
    ],
    [
      'warning',
      'as int',
      ...['', '1'].map((value) => script(parser('"--size", type=int'), [`--size=${value}`])),
      '- --size=',
    ],
    [
      'warning',
      "the parser in 'cli.py'",
      ...['--days', '--day'].map((flag) => ({
        ...script('from cli import main\nmain()', [`${flag}=a`]),
        'cli.py': inMain(parser('"--day"')),
      })),
      '- --days=a',
    ],
  ],
  'argument-keeps-default': [
    [
      'warning',
      'keeps its default',
      ...[undefined, ['--day={{job.parameters.day}}']].map((list) => script(parser('"--day"'), list, PARAMETER)),
      AT_SCRIPT,
    ],
  ],
  'argument-always-true': [
    [
      'warning',
      'as True',
      ...['bool', 'str'].map((type) => script(parser(`"--all", type=${type}`), ['--all=false'])),
      '- --all=false',
    ],
  ],
};
