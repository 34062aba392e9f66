// One Python project, declared once: serverless in dev gets it in its environment, and the cluster in prod as a library.
import {
  Bundle,
  Compute,
  fromThisFile,
  Job,
  NotebookTask,
  PythonWheel,
  PythonWheelTask,
  perTarget,
  Target,
} from 'lakeflow-cdk';

const bundle = new Bundle('wheel', { outdir: fromThisFile('.') });
new Target(bundle, 'dev', { mode: 'development', default: true });
new Target(bundle, 'prod');

const wheel = new PythonWheel(bundle, 'shop', { path: './python' });

const job = new Job(bundle, 'orders', {
  parameters: [{ name: 'catalog', default: perTarget({ dev: 'workspace', prod: 'shop' }) }],
  runsOn: perTarget({
    dev: Compute.serverless('default', { environmentVersion: '4' }),
    prod: Compute.jobCluster('main', {
      sparkVersion: '17.3.x-scala2.13',
      nodeTypeId: 'i3.xlarge',
      numWorkers: 2,
      dataSecurityMode: 'SINGLE_USER',
    }),
  }),
});
const load = new PythonWheelTask(job, 'load', { wheel, entryPoint: 'load' });
new NotebookTask(job, 'check', { dependsOn: load, notebookPath: './src/check.py', libraries: [wheel] });

export default bundle;
