import { dbt } from './builders';

export const CASES = {
  'dbt-project': [
    ['warning', "there is one in 'dbt'", dbt({ project_directory: '.' }), dbt({}), 'project_directory: ...'],
    ['warning', 'no git repository', dbt({ project_directory: undefined }), dbt({}), 'dbt_task:'],
  ],
  'dbt-profile': [
    [
      'warning',
      "'dbt/dbt/profiles.yml' does not exist",
      dbt({ profiles_directory: 'dbt' }),
      dbt({ profiles_directory: '.' }),
      'profiles_directory: dbt',
    ],
    ['warning', "did you mean 'shop'?", dbt({}, { 'dbt/dbt_project.yml': 'profile: shops\n' }), dbt({}), 'dbt_task:'],
    [
      'warning',
      "no target 'dev'",
      ...['dev', 'prod'].map((name) => dbt({ commands: [`dbt run --target=${name}`] })),
      '- dbt run --target=dev',
    ],
    [
      'warning',
      'none of your targets',
      ...[' -t prod', ''].map((flag) => dbt({ warehouse_id: 'w', commands: [`dbt run${flag}`] })),
      '- dbt run -t prod',
    ],
    [
      'warning',
      "no target 'prod'",
      ...['', '  '].map((indent) =>
        dbt({}, { 'dbt/profiles.yml': `shop:\n  target: prod\n  outputs:\n  ${indent}prod: {}\n` }),
      ),
      '- dbt run',
    ],
  ],
};
