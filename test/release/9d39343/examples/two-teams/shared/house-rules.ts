import type { Rule } from 'lakeflow-cdk';

const teamTag: Rule = {
  id: 'team-tag',
  severity: 'error',
  summary: 'Each job says whose it is.',
  check({ job, report }) {
    if (!job.tags?.team) report('the job has no team', { at: ['tags'], hint: 'add the tag team' });
  },
};

export default [teamTag];
