import { NOTEBOOK } from '.';

/** The text of an app. Its body starts on line 3. */
export const app = (body, end = 'export default bundle;') =>
  `import { Bundle, Cron, Duration, FileArrivalTrigger, Job, NotebookTask, perTarget, Schedule, Target } from 'lakeflow-cdk';
const bundle = new Bundle('b'); const job = new Job(bundle, 'j'); const a = new NotebookTask(job, 'a', { notebookPath: '/a' });
${body}
${end}
`;

/** The library's first example, with its notebook. */
export const SALES = {
  'src/load.py': NOTEBOOK,
  'bundle.ts': `import { Bundle, Job, NotebookTask, RunValue, Schedule, TableUpdateTrigger, Target, Variable } from 'lakeflow-cdk';

const bundle = new Bundle('sales');
const dev = new Target(bundle, 'dev', { mode: 'development', default: true, previews: ['multiple-triggers'] });
new Target(bundle, 'prod');
const catalog = new Variable(bundle, 'catalog', { default: 'workspace' });

const orders = new Job(bundle, 'orders');
new NotebookTask(orders, 'load', { notebookPath: './src/load.py', baseParameters: { cause: RunValue.triggerType } });
new TableUpdateTrigger(orders, 'source', { tableNames: [\`\${catalog}.raw.orders\`], onlyIn: [dev], paused: false });
new Schedule(orders, 'daily', { cron: '0 0 6 * * ?', timezone: 'Europe/Warsaw' });

export default bundle;
`,
};
