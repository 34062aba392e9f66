import { resolve } from 'node:path';
import { UsageError } from '../base/errors';
import { asMap, get } from '../base/json';
import { didYouMean } from '../base/suggest';
import { listed, printable, quoted } from '../base/wording';
import type { ResolvedBundle, ResolveOptions } from '../model/bundle';
import { readTeamSchema } from '../model/read/team-schema';
import type { LoadOptions } from '../model/read/yaml-bundle';
import type { AppHost } from '../project/app';
import { chooseBundle, loadBundles } from '../project/load';
import type { LoadedBundle } from '../project/loaded-bundle';
import { textReport } from '../report/diagnostics';
import type * as model from '../schema/generated/model';
import type { Schema } from '../schema/types';
import type { Arguments, Flag, Io } from './command';

/** The flag of every command that reads a bundle. */
export const SCHEMA_FLAG: Readonly<Record<string, Flag>> = {
  schema: { value: 'FILE', help: 'Check against this output of your own `databricks bundle schema`' },
};

/** The flags that give variables and the user. */
export const RESOLVE_FLAGS: Readonly<Record<string, Flag>> = {
  var: { value: 'NAME=VALUE', repeats: true, help: 'Set a variable, as BUNDLE_VAR_<name> also does' },
  user: { value: 'NAME', help: 'The user who deploys; without it, references to the user stay as they are' },
};

/** The flags of commands that look at one target of one bundle. */
export const TARGET_FLAGS: Readonly<Record<string, Flag>> = {
  target: { value: 'NAME', short: 't', help: 'The target; without it, the default or only one' },
  bundle: { value: 'NAME', help: 'The bundle, where an app gives several' },
  ...RESOLVE_FLAGS,
  ...SCHEMA_FLAG,
};

/** The team's own schema, if `--schema` names one. */
export function givenSchema(args: Arguments): Schema | undefined {
  const file = args.one('schema');
  if (file === '') throw new UsageError('--schema needs the path of a file');
  return file === undefined ? undefined : readTeamSchema(resolve(file), '--schema');
}

/** What `--user`, `--var` and the environment say. */
export function resolveOptions(args: Arguments, io: Io, bundles: readonly LoadedBundle[]): ResolveOptions {
  const sources = bundles.map(({ source }) => source);
  const declared = new Map(sources.flatMap(({ document }) => Object.entries(asMap(document.variables))));
  const fromEnvironment = [...declared.keys()].flatMap((name) =>
    io.env[`BUNDLE_VAR_${name}`] === undefined ? [] : [[name, io.env[`BUNDLE_VAR_${name}`] as string]],
  );
  const fromFlags = args
    .all('var')
    .flatMap((text) => text.split(','))
    .map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined)
        throw new UsageError(
          `--var takes NAME=VALUE, not ${quoted(pair)}; for a value with a comma, use BUNDLE_VAR_<name>`,
        );
      if (!declared.has(name) && !sources.some(({ incomplete }) => incomplete)) {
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

/** What an app is run with: warnings go to standard error, and the environment may give it more time. */
export function hostOf(io: Io): AppHost {
  const seconds = io.env.LAKEFLOW_CDK_WAIT_SECONDS;
  if (seconds && !(Number(seconds) > 0))
    throw new UsageError(`LAKEFLOW_CDK_WAIT_SECONDS must be a number above 0, not ${quoted(seconds)}`);
  return {
    warn: (message) => io.err.write(`warning: ${printable(message)}\n`),
    patienceSeconds: seconds ? Number(seconds) : undefined,
  };
}

/** Says what was lost on the way to a bundle's model, for a command that shows the model. */
export function reportLosses(bundle: LoadedBundle, io: Io): void {
  io.err.write(textReport(bundle.requireWhole(), io.err.colour, bundle.source.files));
}

/** The resolved model of the one target that the arguments choose. */
export async function loadTarget(
  args: Arguments,
  io: Io,
  options: LoadOptions = { overrideFiles: true },
): Promise<ResolvedBundle> {
  const all = await loadBundles(args.positionals[0], hostOf(io), { ...options, schema: givenSchema(args) });
  const chosen = chooseBundle(all, args.one('bundle'));
  const bundle = chosen.withOptions(resolveOptions(args, io, [chosen]));
  reportLosses(bundle, io);
  return bundle.model(args.one('target'));
}

/** The job that `--job` names. */
export function jobNamed({ resources: { jobs }, target }: ResolvedBundle, key: string): model.Job {
  if (Object.hasOwn(jobs, key)) return jobs[key];
  throw new UsageError(
    `${target.name} has no job ${quoted(key)}; ${didYouMean(key, Object.keys(jobs), `it has ${listed(Object.keys(jobs)) || 'none'}`)}`,
  );
}
