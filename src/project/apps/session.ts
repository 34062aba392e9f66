// An app in the process that runs it, and what the command can ask of it.
import { dirname } from 'node:path';
import type { Explanation } from '../../analysis/explain/explain';
import { showingPathsFrom } from '../../base/files';
import type { Path } from '../../base/json';
import type { Bundle } from '../../constructs/core/bundle';
import type { BundleSource, ResolvedBundle, ResolveOptions } from '../../model/bundle';
import { readTeamSchema } from '../../model/read/team-schema';
import { resolveTarget } from '../../model/resolve/resolve';
import type { EditedTexts } from '../../model/write/edits';
import type { RuleFacts } from '../../rules/engine/added-rules';
import type { TeamReport } from '../../rules/engine/team-rules';
import { type BundleOutput, type CompiledBundle, compile, compileStages, otherBundles } from '../../synth/compile';
import { type Given, runApp } from './run-app';
import { type AppHost, waitForApp } from './wait-for-app';

/** An app to run. */
export interface AppOrder {
  readonly file: string;
  /** The file of the schema that wins over a bundle's own. */
  readonly schema?: string;
  /** That for a bundle without one. */
  readonly fallbackSchema?: string;
  /** What its included files are taken to hold. */
  readonly edited?: EditedTexts;
}

/** A bundle of an app. */
export interface AppBundle<Form extends BundleOutput = BundleOutput> {
  readonly compiled: Form;
  readonly rules: readonly RuleFacts[];
}

/** Asks what a bundle's own rules say of one of its targets. Bundles go by their root folders. */
export interface CheckQuestion {
  readonly root: string;
  readonly model: ResolvedBundle;
}

/** Asks where the values at a path of a target come from. */
export interface ExplainQuestion extends Pick<BundleSource, 'root' | 'targets'> {
  readonly target: string;
  readonly path: Path;
  readonly options: ResolveOptions;
}

/** What can be asked of an app, wherever it runs. `load` comes first. */
export interface AppQuestions {
  load(): Promise<AppBundle[]>;
  check(questions: readonly CheckQuestion[]): Promise<TeamReport[][]>;
  explain(question: ExplainQuestion): Promise<Explanation[]>;
}

function setEnvironment(wanted: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (!(name in wanted)) delete process.env[name];
  for (const [name, value] of Object.entries(wanted)) if (process.env[name] !== value) process.env[name] = value;
}

/** What an app can see of how the command was started, or change for it. */
interface Surroundings {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly argv: string[];
}

/** Enters some surroundings, and returns those that it has left. */
function swap({ folder, env, argv }: Surroundings): Surroundings {
  const left = { folder: process.cwd(), env: { ...process.env }, argv: process.argv };
  process.chdir(folder);
  setEnvironment(env);
  process.argv = argv;
  return left;
}

/** An app that runs in this process, which can then run no other. */
export class Session implements AppQuestions {
  private given: Given = { bundles: [], isComplete: () => false };
  private readonly loaded = new Map<string, { bundle: Bundle; compiled: CompiledBundle }>();
  private surroundings: Surroundings;

  constructor(
    private readonly order: AppOrder,
    private readonly host: AppHost,
  ) {
    const folder = dirname(order.file);
    this.surroundings = { folder, env: { ...process.env, PWD: folder }, argv: [process.execPath, order.file] };
  }

  load(): Promise<AppBundle<CompiledBundle>[]> {
    const { file, schema, fallbackSchema, edited } = this.order;
    return this.inside(async () => {
      this.given = await runApp(file, this.host);
      const others = otherBundles();
      return this.given.bundles.map((bundle) => {
        const path = schema ?? (bundle._props.schema === undefined ? fallbackSchema : undefined);
        const teamSchema = path === undefined ? undefined : readTeamSchema(path, 'the schema');
        const compiled = compile(bundle, teamSchema, others, edited);
        this.loaded.set(bundle.outdir, { bundle, compiled });
        return { compiled, rules: bundle._rules.all.map(({ run: _, ...facts }) => facts) };
      });
    });
  }

  /** What a rule starts is waited for, since it may report too late. */
  check(questions: readonly CheckQuestion[]): Promise<TeamReport[][]> {
    const answer = async (): Promise<TeamReport[][]> =>
      questions.map(({ root, model }) => {
        const { bundle, compiled } = this.at(root);
        return bundle._rules.all.flatMap((rule) => (rule.isOfPack ? [] : rule.run(model, compiled.source)));
      });
    return this.inside(() => waitForApp(this.order.file, this.host, answer, this.given.isComplete));
  }

  explain({ root, targets, target, path, options }: ExplainQuestion): Promise<Explanation[]> {
    const { explain }: typeof import('../../analysis/explain/explain') = require('../../analysis/explain/explain');
    return this.inside(async () => {
      const { bundle, compiled } = this.at(root);
      const source = { ...compiled.source, targets };
      const app = compileStages(bundle, source.schema, target, path);
      return explain({ source, options, resolution: resolveTarget(source, target, options), app }, path);
    });
  }

  private at(root: string): { bundle: Bundle; compiled: CompiledBundle } {
    const found = this.loaded.get(root);
    if (!found) throw new Error('the app gives other bundles each time that it runs');
    return found;
  }

  /** Runs the app's code in its own folder, and keeps what it does to the environment from the command. */
  async inside<T>(work: () => Promise<T>): Promise<T> {
    const outside = swap(this.surroundings);
    try {
      return await showingPathsFrom(outside.folder, work);
    } finally {
      this.surroundings = swap(outside);
    }
  }
}
