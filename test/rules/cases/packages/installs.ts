import { after, nb, SPEC, task } from '../builders';
import { WHEEL, wheelTask } from '../code-builders';
import { ON_SERVERLESS, serverless } from './builders';

const SHARED = { job_cluster_key: 'c', new_cluster: undefined };
const afterInstaller = (order) => {
  const folder = wheelTask({
    task: { ...SHARED, libraries: undefined, ...order },
    fields: { job_clusters: [{ job_cluster_key: 'c', new_cluster: SPEC }] },
  });
  folder['databricks.yml'].resources.jobs.j.tasks.push(nb('first', { ...SHARED, libraries: WHEEL }));
  return folder;
};
const dbt = (dependencies) =>
  task(
    { environment_key: 'e', dbt_task: { commands: ['dbt run'], project_directory: '/Workspace/d', warehouse_id: 'w' } },
    serverless(dependencies),
  );

export const CASES = {
  'package-not-installed': [
    ['warning', "the package 'shop'", wheelTask({ task: { libraries: undefined } }), wheelTask(), 'package_name: shop'],
    ['warning', "the package 'shop'", afterInstaller({}), afterInstaller(after('first')), 'package_name: shop'],
    [
      'warning',
      "the task's `libraries`",
      ...[SPEC, { ...SPEC, policy_id: 'p' }].map((new_cluster) =>
        wheelTask({ task: { libraries: undefined, new_cluster } }),
      ),
      'package_name: shop',
    ],
    [
      'warning',
      '`dependencies`',
      ...['pandas', './dist/*.whl'].map((one) => wheelTask({ task: ON_SERVERLESS, fields: serverless([one]) })),
      'package_name: shop',
    ],
    ['warning', 'installs dbt', dbt(['pandas']), dbt(['dbt-databricks>=1.9']), 'dbt_task:'],
    [
      'warning',
      'a JAR',
      ...[undefined, [{ jar: '/Workspace/a.jar' }]].map((libraries) =>
        task({ new_cluster: SPEC, spark_jar_task: { main_class_name: 'A' }, libraries }),
      ),
      'spark_jar_task:',
    ],
  ],
};
