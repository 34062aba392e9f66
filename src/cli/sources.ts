import { resolve } from 'node:path';
import type { ProjectTarget } from '../analysis/project/project-target';
import { UsageError } from '../base/errors';
import { asMap, get } from '../base/json';
import { didYouMean } from '../base/suggest';
import { listed, printable, quoted } from '../base/wording';
import { layersOf, type ResolveOptions } from '../model/bundle';
import { usesPython } from '../model/jobs';
import { readTeamSchema } from '../model/read/team-schema';
import type { AppHost } from '../project/apps/wait-for-app';
import { brokenFiles, loadProject, warnOfUnseen } from '../project/load-project';
import type { LoadedBundle } from '../project/loaded-bundle';
import type { LoadedProject, ProjectEntry } from '../project/project';
import { textReport } from '../report/diagnostics';
import type { Schema } from '../schema/types';
import type { Arguments, Flag, Io } from './command';

/** The flag of every command that reads a bundle. */
export const SCHEMA_FLAG: Readonly<Record<string, Flag>> = {
  schema: { value: 'FILE', help: 'Check against this output of your own `databricks bundle schema`' },
};

/** The flag of the commands that show findings. */
export const RULES_FLAG: Readonly<Record<string, Flag>> = {
  rules: { choices: ['reliability'], help: 'Also run an opt-in pack of rules' },
};

/** The flag of the commands that can run again and again. `main` does that for them. */
export const WATCH_FLAG: Readonly<Record<string, Flag>> = {
  watch: { help: 'Run again whenever a file that was read changes' },
};

/** The flags that give variables and the user. */
export const RESOLVE_FLAGS: Readonly<Record<string, Flag>> = {
  var: { value: 'NAME=VALUE', repeats: true, help: 'Set a variable, as BUNDLE_VAR_<name> also does' },
  user: { value: 'NAME', help: 'The user who deploys; without it, references to the user stay as they are' },
};

/** The flags of commands that look at one target. */
export const TARGET_FLAGS: Readonly<Record<string, Flag>> = {
  target: { value: 'NAME', short: 't', help: 'The target; without it, the default or only one' },
  bundle: { value: 'NAME', help: 'The bundle, where there are several' },
  ...RESOLVE_FLAGS,
  ...SCHEMA_FLAG,
};

/** The team's own schema, if `--schema` names one. */
export function givenSchema(args: Arguments): Schema | undefined {
  const file = args.one('schema');
  if (file === '') throw new UsageError('--schema needs the path of a file');
  return file === undefined ? undefined : readTeamSchema(resolve(file), '--schema');
}

/** Each `NAME=VALUE` of `--var`. */
export const passedVariables = (args: Arguments): string[] => args.all('var').flatMap((text) => text.split(','));

/** What `--user`, `--var` and the environment say. With `hasGaps`, a bundle that is not loaded may declare a variable. */
export function resolveOptions(
  args: Arguments,
  io: Io,
  bundles: readonly LoadedBundle[],
  hasGaps = false,
): ResolveOptions {
  const sources = bundles.map(({ source }) => source);
  const declared = new Map(sources.flatMap(({ document }) => Object.entries(asMap(document.variables))));
  const fromEnvironment = [...declared.keys()].flatMap((name) =>
    io.env[`BUNDLE_VAR_${name}`] === undefined ? [] : [[name, io.env[`BUNDLE_VAR_${name}`] as string]],
  );
  const fromFlags = passedVariables(args).map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined)
      throw new UsageError('--var takes NAME=VALUE; for a value with a comma, use BUNDLE_VAR_<name>');
    if (!declared.has(name) && !hasGaps && !sources.some(({ incomplete }) => incomplete)) {
      throw new UsageError(
        `--var sets ${quoted(name)}, which is not declared; ${didYouMean(name, declared.keys(), 'declare it first')}`,
      );
    }
    return [name, value];
  });
  const given = [...fromEnvironment, ...fromFlags];
  const complex = given.find(([name]) => get(declared.get(name), 'type') === 'complex');
  if (complex)
    throw new UsageError(
      `the variable ${quoted(complex[0])} is complex, so neither --var nor BUNDLE_VAR_${complex[0]} can set it`,
    );
  return { user: args.one('user'), variables: Object.fromEntries(given) };
}

/** Writes a warning to standard error. */
export const warn = (io: Io, message: string): void => io.err.write(`warning: ${printable(message)}\n`);

/** What an app is run with: warnings go to standard error, and the environment may give it more time. */
export function appHostOf(io: Io): AppHost {
  const seconds = io.env.LAKEFLOW_CDK_WAIT_SECONDS;
  if (seconds && !(Number(seconds) > 0))
    throw new UsageError(`LAKEFLOW_CDK_WAIT_SECONDS must be a number above 0, not ${quoted(seconds)}`);
  return {
    warn: (message) => warn(io, message),
    patienceSeconds: seconds ? Number(seconds) : undefined,
    ownsProcess: io.ownsProcess,
  };
}

/** Says what was lost on the way to a bundle's model, for a command that shows the model. */
export function reportLosses(bundle: LoadedBundle, io: Io): void {
  io.err.write(textReport(bundle.requireWhole(), io.err.colour, bundle.source.files));
}

/** Says which bundles have resources that no offline command can see. That alone fails no gate. */
export function warnOfPython(entries: readonly ProjectEntry[], io: Io): void {
  const names = entries.flatMap(({ name, bundle }) => (layersOf(bundle.source).some(usesPython) ? name : []));
  if (names.length) warn(io, `what \`python:\` defines or changes in ${listed(names, 'and', 3)} is not seen`);
}

/** The project, with only the bundle that `--bundle` names still chosen. Throws if a chosen source has failed to load. */
export function withChosenBundle(project: LoadedProject, args: Arguments, io: Io): LoadedProject {
  const name = args.one('bundle');
  const isMeant = (entry: ProjectEntry): boolean =>
    name === undefined || [entry.name, entry.bundle.name].includes(name);
  const chosen = project.with((entry) => ({ isChosen: entry.isChosen && isMeant(entry) }));
  if (name === undefined || !chosen.chosen.length) project.requireLoaded();
  if (!chosen.chosen.length) throw chooseOne(project);
  const passedOver = project.chosen.filter((entry) => !isMeant(entry));
  const failed = project.facts.failures.flatMap(({ location }) => location?.file ?? []);
  warnOfUnseen([...failed, ...brokenFiles(passedOver)], appHostOf(io).warn);
  return chosen;
}

/** The refusal to guess which bundle is meant. */
export function chooseOne({ chosen }: LoadedProject): UsageError {
  const names = chosen.map(({ name }) => name);
  return new UsageError(`choose a bundle with --bundle: ${listed(names, 'or')}`);
}

/** What {@link loadChosen} loads. */
export interface WantedBundles {
  /** Unset for the command's arguments. */
  readonly paths?: readonly string[];
  /** The rest of the project counts too. */
  readonly withOthers?: boolean;
  readonly dropUnknown?: boolean;
}

/** The bundles that the arguments choose, for a command that shows their models. */
export async function loadChosen(
  args: Arguments,
  io: Io,
  { paths = args.positionals, withOthers, dropUnknown }: WantedBundles = {},
): Promise<LoadedProject> {
  const options = { overrideFiles: true, dropUnknown, schema: givenSchema(args) };
  const loaded = withChosenBundle(await loadProject({ paths, isAlone: !withOthers }, appHostOf(io), options), args, io);
  const kept = withOthers ? loaded : loaded.alone;
  const project = kept.withOptions(resolveOptions(args, io, kept.bundles));
  for (const { bundle } of project.chosen) reportLosses(bundle, io);
  return project;
}

/** The target that a deploy with the same flag and environment would take, unless that is the default one. */
export const targetToDeploy = (args: Arguments, { env }: Io): string | undefined =>
  args.one('target') ?? (env.DATABRICKS_BUNDLE_TARGET || env.DATABRICKS_BUNDLE_ENV || undefined);

/** The one target of those bundles that the arguments choose. */
export async function loadTarget(args: Arguments, io: Io, wanted?: WantedBundles): Promise<ProjectTarget> {
  const project = await loadChosen(args, io, wanted);
  return project.target(project.targetNamed(args.one('target')));
}
