const { ApiObject, App, Chart } = require('cdk8s');
const { facts, plainJob } = require('./workload');

const app = new App({ outdir: '.' });
const chart = new Chart(app, 'bench');
for (const job of facts()) {
  new ApiObject(chart, job.key, {
    apiVersion: 'example.com/v1',
    kind: 'Job',
    metadata: { name: job.key.replace('_', '-') },
    spec: plainJob(job),
  });
}
app.synth();
