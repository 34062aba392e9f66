import { after, DAILY, FILES, job, jobs, loop, many, nb, runs, tables, tasks, uses, value, wheel } from './builders';

export const PARAMETER_CASES = {
  'invalid-parameter-name': [
    ['error', "'a_b'", ...['a b', 'a.b-c'].map((name) => job({ parameters: [{ name, default: '' }] }))],
  ],
  'parameters-too-large': [
    [
      'error',
      '10000',
      ...[3, 2].map((count) => job({ parameters: many(count, (i) => ({ name: `p${i}`, default: 'x'.repeat(4000) })) })),
    ],
  ],
  'parameter-shadowed': [
    [
      'warning',
      'wins',
      ...['mine', '{{job.parameters.p}}'].map((text) => value(text, { parameters: [{ name: 'p', default: 'x' }] })),
    ],
  ],
  'named-parameter-dashes': [
    ['warning', "'----size'", wheel({ named_parameters: { '--size': 'l' } }), wheel({ parameters: ['--size', 'l'] })],
  ],
  'run-job-parameters': [{ notebook_params: { region: 'x' } }, { job_parameters: { regoin: 'x' } }].map((wrong) => [
    'warning',
    "'b'",
    ...[wrong, { job_parameters: { region: 'x' } }].map((more) =>
      jobs({ a: runs('b', more), b: { tasks: [nb('a')], parameters: [{ name: 'region', default: '' }] } }),
    ),
  ]),
  'run-value-unknown-member': [
    ['error', "did you mean 'run_id'", value('{{job.runid}}'), value('{{ job.run_id }}')],
    ['error', 'iso_date', value('{{job.start_time}}'), value('{{(job.start_time - 1.day).iso_date}}')],
    ['error', 'top-level', ...['{{input.a.b}}', '{{input.a}}'].map((text) => tasks(loop({ task: uses(text, 'in') })))],
  ],
  'run-value-left-as-text': [
    ['warning', '{{job.id}}', value('{{jbo.id}}'), value('{{secrets/scope/key}}')],
    ['warning', 'brace', value('{{job.id}'), value('{"a":{"b":"{{job.id}}"}}')],
    ['warning', 'brace', value('{job.id}}'), value('{{ var("x") }}')],
    ['warning', 'for-each', value('{{input}}'), job({ description: '{{input}}' })],
    [
      'warning',
      'backticks',
      ...['a-b', '`a-b`'].map((name) =>
        value(`{{job.parameters.${name}}}`, { parameters: [{ name: 'a-b', default: '' }] }),
      ),
    ],
  ],
  'run-value-deprecated': [['warning', '{{task.run_id}}', value('{{run_id}}'), value('{{task.run_id}}')]],
  'run-value-parameter': [
    [
      'error',
      "did you mean 'region'",
      ...['regon', '[region]'].map((name) =>
        value(`{{job.parameters.${name}}}`, { parameters: [{ name: 'region', default: '' }] }),
      ),
    ],
    [
      'error',
      'default of another',
      ...['{{job.parameters.a}}', '{{job.id}}'].map((text) =>
        job({
          parameters: [
            { name: 'a', default: '' },
            { name: 'b', default: text },
          ],
        }),
      ),
    ],
  ],
  'run-value-task': [
    ['error', 'does not have', value('{{tasks.x.values.v}}'), value('{{tasks.a.run_id}}')],
    [
      'error',
      'not upstream',
      ...[{}, after('b')].map((more) => tasks(nb('a'), nb('b', after('a')), uses('{{tasks.a.values.v}}', 'c', more))),
    ],
    [
      'error',
      'loop around',
      ...['loop', 'a'].map((key) =>
        tasks(nb('a'), loop({ task: uses(`{{tasks.${key}.values.v}}`, 'in') }, after('a'))),
      ),
    ],
    [
      'error',
      'has none',
      ...[nb('a'), { task_key: 'a', sql_task: { warehouse_id: 'w', query: { query_id: 'q' } } }].map((first) =>
        tasks(first, uses('{{tasks.a.output.rows}}', 'b', after('a'))),
      ),
    ],
  ],
  'run-value-trigger': [
    [
      'error',
      'lacks',
      ...[{ schedule: DAILY }, { trigger: FILES }].map((fields) =>
        value('{{job.trigger.file_arrival.location}}', fields),
      ),
    ],
    [
      'warning',
      'unspecified',
      ...[[FILES, FILES], [FILES]].map((triggers) => value('{{job.trigger.file_arrival.location}}', { triggers })),
    ],
    [
      'warning',
      'does not watch',
      ...['a.b.x', 'a.b.c'].map((name) => value(`{{job.trigger.table_update.\`${name}\`.version}}`, tables(['a.b.c']))),
    ],
  ],
};
