import { accessNeeded } from '../../analysis/access';
import { targetGraph, taskGraph } from '../../analysis/graph';
import { withKnownNames } from '../../analysis/known-names';
import { printable } from '../../base/wording';
import { graphLines, toMermaid } from '../../report/graph';
import type { Command } from '../command';
import { jobNamed, loadTarget, TARGET_FLAGS } from '../sources';

/** Mermaid draws no more than this unless it is configured to. */
const MERMAID_LIMITS = { edges: 500, characters: 50_000 };

export const graphCommand: Command = {
  summary: "Draw what starts what in a target, or one job's tasks",
  positionals: ['source'],
  details: 'The text format also lists the access that each run-as identity needs for its triggers.',
  flags: {
    job: { value: 'KEY', help: "Draw this job's tasks" },
    format: { choices: ['mermaid', 'text'], help: 'How the graph is printed (default mermaid)' },
    ...TARGET_FLAGS,
  },
  async run(args, io) {
    const bundle = withKnownNames(await loadTarget(args, io));
    const key = args.one('job');
    const jobs = key === undefined ? bundle.resources.jobs : { [key]: jobNamed(bundle, key) };
    const graph = key === undefined ? targetGraph(bundle) : taskGraph(jobs[key]);
    if (args.one('format') === 'text') {
      const access = [...accessNeeded(jobs)].flatMap(([identity, needs]) => [
        '',
        `Access for ${identity}:`,
        ...needs.map((need) => `  ${need}`),
      ]);
      io.out.write([...graphLines(graph), ...access].map((line) => `${printable(line)}\n`).join(''));
      return 0;
    }
    const mermaid = toMermaid(graph);
    if (graph.edges.length > MERMAID_LIMITS.edges || mermaid.length > MERMAID_LIMITS.characters) {
      io.err.write('warning: this graph is larger than Mermaid draws by default; use --job KEY or --format text\n');
    }
    io.out.write(mermaid);
    return 0;
  },
};
