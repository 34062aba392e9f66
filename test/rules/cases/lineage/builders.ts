import { nb, root } from '../builders';

export const DAILY = 'schedule: { quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC }';
export const watching = (...tables) =>
  `trigger: { table_update: { table_names: [${tables}], condition: ALL_UPDATED } }`;
export const writer = (key, trigger, written) => `    # lakeflow-cdk writes ${written}
    ${key}:
      ${trigger}
      tasks: [{ task_key: a, notebook_task: { notebook_path: /a } }]
`;
export const bundleOf = (...texts) => `bundle: { name: b }\nresources:\n  jobs:\n${texts.join('')}`;

export const named = (name) => ({ name, tasks: [nb('a')] });

export const CONFIG = 'lakeflow-cdk.yml';
export const closed = (text, external = '[]') => ({
  [CONFIG]: `version: 1\nexternal: ${external}\n`,
  'databricks.yml': text,
});
export const chain = (trigger, watched) =>
  bundleOf(writer('load', trigger, 'shop.silver.orders'), writer('report', watching(watched), 'nothing'));

const team = (name, entries, more = {}) => ({ ...root(more), bundle: { name }, resources: { jobs: entries } });
export const lookup = (name) => ({ variables: { id: { lookup: { job: name } } } });
export const twoTeams = (name, more = {}, theirs = more) => ({
  'a/databricks.yml': team('a', { load: named('load orders') }, theirs),
  'b/databricks.yml': team('b', { report: named('report') }, { ...lookup(name), ...more }),
});
