import { impactOf } from '../../analysis/lineage/impact/impact';
import { subjectNamed } from '../../analysis/lineage/subject';
import { UsageError } from '../../base/errors';
import { impactText } from '../../report/impact';
import type { Command } from '../command';
import { loadTarget, TARGET_FLAGS } from '../sources';

export const impactCommand: Command = {
  summary: 'Say what stops or goes stale if a table, folder or job stops',
  positionals: ['name', 'source...'],
  details: 'The name is catalog.schema.table, a path or URL, or a job or pipeline as bundle/key or key.',
  flags: {
    format: { choices: ['text', 'json'], help: 'How the answer is printed (default text)' },
    all: { help: 'Show every line of each list' },
    ...TARGET_FLAGS,
  },
  async run(args, io) {
    const [name, ...paths] = args.positionals;
    if (name === undefined) throw new UsageError('name a table, a folder or a job; see lakeflow-cdk impact --help');
    const project = await loadTarget(args, io, { paths, withOthers: true });
    const impact = impactOf(project, subjectNamed(project, name));
    io.out.write(
      args.one('format') === 'json' ? `${JSON.stringify(impact, null, 2)}\n` : impactText(impact, args.has('all')),
    );
    return 0;
  },
};
