import { job, jobs, many, nb, runs, value, wheel } from '../builders';

/** A job that passes something to another, and the same job once it passes that one's parameter. */
const passing = (wrong) =>
  [wrong, { job_parameters: { region: 'x' } }].map((more) =>
    jobs({ a: runs('b', more), b: { tasks: [nb('a')], parameters: [{ name: 'region', default: '' }] } }),
  );

export const CASES = {
  'invalid-parameter-name': [
    ['error', "'a_b'", ...['a b', 'a.b-c'].map((name) => job({ parameters: [{ name, default: '' }] })), '- name: a b'],
  ],
  'parameters-too-large': [
    [
      'error',
      '10000',
      ...[3, 2].map((count) => job({ parameters: many(count, (i) => ({ name: `p${i}`, default: 'x'.repeat(4000) })) })),
      'parameters:',
    ],
    [
      'error',
      '10001 characters',
      ...[9969, 9968].map((count) => job({ parameters: [{ name: 'p', default: '日'.repeat(count) }] })),
      'parameters:',
    ],
  ],
  'parameter-shadowed': [
    [
      'warning',
      'wins',
      ...['mine', '{{job.parameters.p}}'].map((text) => value(text, { parameters: [{ name: 'p', default: 'x' }] })),
      'p: mine',
    ],
  ],
  'named-parameter-dashes': [
    [
      'warning',
      "'----size'",
      wheel({ named_parameters: { '--size': 'l' } }),
      wheel({ parameters: ['--size', 'l'] }),
      '--size: l',
    ],
  ],
  'run-job-parameters': [['warning', "'b'", ...passing({ job_parameters: { regoin: 'x' } }), 'regoin: x']],
  'run-job-legacy-parameters': [
    ['warning', "'b'", ...passing({ notebook_params: { region: 'x' } }), 'notebook_params:'],
  ],
};
