import { asMap, get, type JsonMap, put } from '../base/json';
import { listed, quoted } from '../base/wording';
import type { BundleSource, ResolvedBundle } from '../model/bundle';
import { copy, mark, type Origin, setIn } from '../model/origins';
import { findReferences, referableKey } from '../model/references';
import { type Draft, redraft } from './drafts';
import { type BundleNode, bundleOf, type ResourceNode } from './tree/nodes';

/** Gives what another bundle deploys. */
export type OtherBundles = (bundle: BundleNode) => {
  readonly source: BundleSource;
  readonly resolved: (target: string) => ResolvedBundle;
};

interface JobLookup {
  readonly variable: string;
  /** The first task that runs the job, in each target where one does. */
  readonly origins: Map<string, Origin>;
}

/** What the variable holds in a target where no task runs the job. */
const NO_JOB = '0';

/** The name that a job is deployed under in a target, or else why that cannot be said, and the way out. */
function nameOf(job: ResourceNode, target: string, others: OtherBundles): string | [message: string, hint: string] {
  const { source, resolved } = others(bundleOf(job));
  const other = `the bundle ${quoted(bundleOf(job).name)}`;
  const targets = source.targets.map(({ name }) => name);
  const limit = 'limit the task with `onlyIn`';
  if (!targets.includes(target))
    return [`${other} has no target of this name, only ${listed(targets)}`, `add the target there, or ${limit}`];
  if (source.incomplete || source.findings.some(({ rule }) => rule === 'invalid-include'))
    return [
      `${other} includes a file that cannot be read, so the name of its job is not known`,
      'mend that bundle, and give it an `outdir`',
    ];
  const deployed = get(resolved(target).resources.jobs, job.key);
  if (deployed === undefined)
    return [
      `${other} does not have the job ${quoted(job.key)} in this target`,
      `deploy the job there too, or ${limit}`,
    ];
  const name = String(get(deployed, 'name'));
  const open = findReferences(name).find(({ path, valid }) => valid && path[1] !== 'current_user' && path[1] !== 'git');
  if (!open) return name;
  return [
    `the name of ${job.node.path} holds ${open.text}, which is only known when ${other} is deployed`,
    'give that a value in the target, or set `jobId` to a Variable with a lookup',
  ];
}

/** The jobs of other bundles that a bundle's tasks run, and the variables that look them up. */
export class ForeignJobs {
  private readonly uses = new Map<ResourceNode, JobLookup>();
  private readonly taken = new Set<string>();

  /** Keeps the variables clear of these names. */
  avoid(names: readonly string[]): void {
    for (const name of names) this.taken.add(name);
  }

  /** Takes note that a task runs the job in a target, and returns its id as a reference to the variable. */
  use(job: ResourceNode, target: string, origin: Origin): string {
    const uses = this.uses.get(job) ?? { variable: this.newName(job), origins: new Map() };
    if (!uses.origins.has(target)) uses.origins.set(target, origin);
    this.uses.set(job, uses);
    return `\${var.${uses.variable}}`;
  }

  /** The bundles that those jobs are in. */
  bundles(): BundleNode[] {
    return [...new Set([...this.uses.keys()].map(bundleOf))];
  }

  /** Adds the variables to a target. Without `others`, none of them has its lookup. */
  addTo(draft: Draft, others: OtherBundles | undefined): Draft {
    if (!this.uses.size) return draft;
    const { config, evaluation } = draft;
    const variables = copy(asMap(config.variables));
    for (const [job, { variable, origins }] of this.uses) {
      const origin = origins.get(evaluation.target.name);
      const name = origin && others && nameOf(job, evaluation.target.name, others);
      if (origin && Array.isArray(name)) evaluation.report('unknown-reference', origin, ...name);
      const description = `The id of the job ${job.key} of the bundle ${bundleOf(job).name}.`;
      const value: JsonMap = typeof name === 'string' ? { lookup: mark({ job: name }, origin) } : { default: NO_JOB };
      put(variables, variable, mark({ description, ...value }, origin ?? [...origins.values()][0]));
    }
    const reason = 'a task runs a job of another bundle, which is looked up by its name';
    return redraft(draft, setIn(config, ['variables'], variables), { layer: 'library', reason });
  }

  private newName(job: ResourceNode): string {
    const plain = referableKey(`${bundleOf(job).name}_${job.key}_id`.replaceAll('-', '_'), 'job');
    let name = plain;
    for (let count = 2; this.taken.has(name); count++) name = `${plain}_${count}`;
    this.taken.add(name);
    return name;
  }
}
