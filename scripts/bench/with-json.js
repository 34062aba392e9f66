const { writeFileSync } = require('node:fs');
const { facts, plainJob } = require('./workload');

writeFileSync(
  'bundle.json',
  JSON.stringify({ resources: { jobs: Object.fromEntries(facts().map((job) => [job.key, plainJob(job)])) } }),
);
