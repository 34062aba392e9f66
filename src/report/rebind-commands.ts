import type { BundleFolder, Checkout, Rebinding, Rebound } from '../analysis/diff/rebinding';
import { groupBy } from '../base/json';
import { shellWord } from '../base/shell';

/** The name of a shell variable for one of `count` things. */
const numbered = (name: string, index: number, count: number): string => (count > 1 ? `${name}${index + 1}` : name);

const sameCheckout = ({ repository, commit }: Checkout): string => `${commit} ${repository}`;

/** Without `--no`, npx would fetch a package of that name where ours is not installed. */
const synth = (words: readonly string[]): string =>
  ['npx --no -- lakeflow-cdk synth', ...words.map(shellWord)].join(' ');

/** The temporary work trees that hold the earlier side. */
class WorkTrees {
  private readonly checkouts: readonly Checkout[];

  constructor(places: Iterable<BundleFolder>) {
    const all = [...places].flatMap(({ checkout }) => checkout ?? []);
    this.checkouts = [...groupBy(all, sameCheckout).values()].map(([checkout]) => checkout);
  }

  /** The commands that make them, and remove them however the script ends. */
  create(): string[] {
    const trees = this.checkouts.map((checkout) => {
      const [variable, git] = [this.variableOf(checkout), this.git(checkout)];
      return {
        add: [`${variable}=$(mktemp -d)`, `${git} add --detach "$${variable}" ${shellWord(checkout.commit)}`],
        remove: `${git} remove --force "$${variable}"`,
      };
    });
    const cleanUp = `trap ${shellWord(trees.map(({ remove }) => remove).join('; '))} EXIT`;
    return trees.length ? [...trees.flatMap(({ add }) => add), cleanUp] : [];
  }

  /** What goes before a command that has to run in a place. */
  enter({ folder, checkout }: BundleFolder): string {
    // A path that starts with a dot is neither a flag nor looked for along CDPATH.
    if (!checkout)
      return folder === '.' ? '' : `cd ${shellWord(/^\.\.(?:\/|$)/.test(folder) ? folder : `./${folder}`)} && `;
    return `cd "$${this.variableOf(checkout)}"${folder === '.' ? '' : `/${shellWord(folder)}`} && `;
  }

  private variableOf(checkout: Checkout): string {
    const index = this.checkouts.map(sameCheckout).indexOf(sameCheckout(checkout));
    return numbered('old', index, this.checkouts.length);
  }

  private git({ repository }: Checkout): string {
    return `git ${repository === '.' ? '' : `-C ${shellWord(repository)} `}worktree`;
  }
}

/** A step of a path in jq. */
const field = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

/** A call of `bundle deployment`. A key that looks like a flag has to come after the flags. */
function deployment(action: string, key: string, rest: string, flags: string): string {
  const words = `${shellWord(key)}${rest}`;
  return `databricks bundle deployment ${action} ${key.startsWith('-') ? `${flags} -- ${words}` : `${words} ${flags}`}`;
}

const idPath = (type: string, key: string): string => `.resources${field(type)}${field(key)}.id`;
const jq = (filter: string): string => `jq -r ${shellWord(filter)} <<<"$summary"`;

/** A resource with the shell variable that holds its id. */
type ReboundWithId = Rebound & { readonly id: string };

function readId({ type, from: { key }, id }: ReboundWithId): string[] {
  return [
    `${id}=$(${jq(`${idPath(type, key)} // empty`)})`,
    `printf '%s is %s\\n' ${shellWord(key)} "\${${id}:?is not deployed}"`,
  ];
}

function requireFree({ type, to: { key } }: ReboundWithId): string[] {
  return [jq(`select(${idPath(type, key)}) | error(${JSON.stringify(`${key} is deployed already`)})`)];
}

/**
 * The lines of a script for bash that stops at the first failure. It looks at both sides before it changes
 * anything. The old keys are unbound first, since a deploy that finds a resource under both keys deletes it.
 */
function commandsOf({ target, resources, earlier, later, synthFirst, synthBetween }: Rebinding): string[] {
  const trees = new WorkTrees(earlier.values());
  const flag = `--target ${shellWord(target)}`;
  const steps = resources.map((resource, index) => ({ ...resource, id: numbered('id', index, resources.length) }));
  const within = (place: BundleFolder | undefined, command: string): string => {
    const start = place ? trees.enter(place) : '';
    return start ? `(${start}${command})` : command;
  };
  const inspect = (places: Rebinding['later'], side: 'from' | 'to', ask: (step: ReboundWithId) => string[]): string[] =>
    [...places].flatMap(([name, place]) => [
      `summary=$(${trees.enter(place)}databricks bundle summary ${flag} --force-pull --output json)`,
      ...steps.filter((step) => step[side].bundle === name).flatMap(ask),
    ]);
  return [
    'set -e',
    ...synthFirst.map(synth),
    ...trees.create(),
    ...inspect(earlier, 'from', readId),
    ...(synthBetween.length ? [] : inspect(later, 'to', requireFree)),
    ...steps.map(({ from }) => within(earlier.get(from.bundle), deployment('unbind', from.key, '', flag))),
    ...synthBetween.map(synth),
    ...steps.map(({ to, id }) =>
      within(later.get(to.bundle), deployment('bind', to.key, ` "$${id}"`, `${flag} --auto-approve`)),
    ),
  ];
}

/** The commands that keep the renamed and moved resources of one target. */
export interface Script extends Pick<Rebinding, 'target' | 'resources'> {
  readonly commands: readonly string[];
  readonly note?: string;
}

export function scriptOf(rebinding: Rebinding): Script {
  const { target, resources, synthBetween } = rebinding;
  const note =
    'Its synth replaces the databricks.yml that unbind needs. To do this in several targets, commit that file first, and run diff again.';
  return { target, resources, commands: commandsOf(rebinding), ...(synthBetween.length > 0 && { note }) };
}
