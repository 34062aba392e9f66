import { withNeighbours } from '../analysis/project/neighbours';
import { type Member, ProjectTarget } from '../analysis/project/project-target';
import { UsageError } from '../base/errors';
import { displayPath } from '../base/files';
import { asMap, entriesOf, groupBy, type Path } from '../base/json';
import { memoByText } from '../base/memo';
import { didYouMean } from '../base/suggest';
import { listed, quoted } from '../base/wording';
import { ValidationError } from '../constructs/core/validation-error';
import type { ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { findReferences } from '../model/references';
import { targetNamed } from '../model/resolve/resolve';
import { CATALOGUE } from '../rules/catalogue';
import { acrossBundles } from '../rules/collate';
import type { ValidateOptions } from '../rules/engine';
import type { Config } from './config/config';
import type { LoadedBundle } from './loaded-bundle';

/** A bundle of a project. */
export interface Entry {
  /** The bundle's own name, or its place where that does not tell it from another. */
  readonly name: string;
  readonly bundle: LoadedBundle;
  /** The user has asked about it. The others are there for the links to them. */
  readonly isChosen: boolean;
}

/** What a project has beside its bundles. */
export interface ProjectFacts {
  readonly config?: Config;
  /** A finding for each chosen source that could not be loaded. */
  readonly failures: readonly Diagnostic[];
  /** Some source could not be loaded, chosen or not. */
  readonly hasGaps: boolean;
  /** The folders whose every bundle is meant. */
  readonly searched: readonly string[];
  /** The paths of the configured projects that were left out, to be asked about by themselves. */
  readonly apart: readonly (readonly string[])[];
}

/** What {@link Project.validate} checks. */
export interface ProjectCheck extends Pick<ValidateOptions, 'rules' | 'review'> {
  readonly target?: string;
  /** Also reports what the rules on links find in the bundles that are not chosen. */
  readonly withLinks?: boolean;
}

/** Gives each bundle a name of its own. */
export function withDistinctNames<T extends Pick<Entry, 'bundle'>>(entries: readonly T[]): (T & Pick<Entry, 'name'>)[] {
  const byName = groupBy(entries, ({ bundle }) => bundle.name);
  const byRoot = groupBy(entries, ({ bundle }) => bundle.source.root);
  return entries.map((entry) => {
    const { name, source, app } = entry.bundle;
    const isOwn = name !== undefined && !name.includes('${') && byName.get(name)?.length === 1;
    const place = byRoot.get(source.root)?.length === 1 ? source.root : (app?.file ?? source.rootFile);
    return { ...entry, name: isOwn ? name : displayPath(place) };
  });
}

/** The bundles that are looked at together. */
export class Project {
  constructor(
    readonly entries: readonly Entry[],
    readonly facts: ProjectFacts,
  ) {}

  get chosen(): Entry[] {
    return this.entries.filter(({ isChosen }) => isChosen);
  }

  get bundles(): LoadedBundle[] {
    return this.entries.map(({ bundle }) => bundle);
  }

  /** Throws {@link ValidationError} if a chosen source has failed to load. */
  requireLoaded(): void {
    if (this.facts.failures.length) throw new ValidationError([...this.facts.failures]);
  }

  /** The same project, as it is for this user and these values of variables. */
  withOptions(options: ResolveOptions): Project {
    return new Project(
      this.entries.map((entry) => ({ ...entry, bundle: entry.bundle.withOptions(options) })),
      this.facts,
    );
  }

  /** The same project, with only some of the chosen bundles still chosen. */
  choosing(isKept: (entry: Entry) => boolean): Project {
    return new Project(
      this.entries.map((entry) => ({ ...entry, isChosen: entry.isChosen && isKept(entry) })),
      this.facts,
    );
  }

  /** The same project without the bundles that are not chosen. */
  get alone(): Project {
    return new Project(this.chosen, this.facts);
  }

  /** The target with this name or, without a name, the one that the chosen bundles default to. Throws if there is none. */
  targetNamed(name: string | undefined): string {
    const sources = this.chosen.map(({ bundle }) => bundle.source);
    if (sources.length === 1) return targetNamed(sources[0], name);
    const names = [...new Set(sources.flatMap(({ targets }) => targets.map((target) => target.name)))];
    const choices = `the targets are ${listed(names)}`;
    if (name !== undefined && !names.includes(name))
      throw new UsageError(`there is no target ${quoted(name)}; ${didYouMean(name, names, choices)}`);
    const defaults = new Set(name === undefined ? sources.map((source) => targetNamed(source, undefined)) : [name]);
    if (defaults.size > 1) throw new UsageError(`name a target, since the bundles have different defaults; ${choices}`);
    return [...defaults][0];
  }

  /** The bundles that have a target of this name. */
  target(name: string, add = (members: Member[]): Member[] => members): ProjectTarget {
    const membersOf = (only?: string): Member[] =>
      this.entries.flatMap(({ name: own, bundle: loaded }) =>
        loaded.models(only).map((bundle) => ({ name: own, source: loaded.source, bundle })),
      );
    const chosen = new Set(this.chosen.map(({ bundle }) => bundle.source));
    return new ProjectTarget(name, add(membersOf(name)), {
      external: this.facts.config?.settings.external,
      hasGaps: this.facts.hasGaps || this.bundles.some(({ source }) => source.incomplete),
      everyTarget: membersOf,
      isChosen: (source) => chosen.has(source),
    });
  }

  /** Everything that is wrong with the chosen bundles. A mistake that several of them share is one finding. */
  validate({ target, rules, review, withLinks }: ProjectCheck = {}): Diagnostic[] {
    const { config, failures } = this.facts;
    const severities = config && new Map(entriesOf(config.settings.severity));
    const project = memoByText((name) => this.target(name, withNeighbours));
    const found = this.entries.flatMap(({ name, bundle, isChosen }) => {
      // The target may be declared in a file that cannot be read, and that is the finding to show.
      const isMeant = target === undefined || bundle.hasTarget(target) || bundle.source.incomplete;
      if (!isMeant || !(isChosen || withLinks)) return [];
      const all = bundle.validate({
        rules,
        review,
        severities,
        project,
        target: bundle.hasTarget(target) ? target : undefined,
      });
      return { name, diagnostics: isChosen ? all : all.filter(({ rule }) => CATALOGUE.get(rule)?.seesProject) };
    });
    const own =
      this.entries.length + failures.length > 1
        ? acrossBundles(found)
        : found.flatMap(({ diagnostics }) => diagnostics);
    return [...this.strayNames(), ...failures, ...own];
  }

  /** A warning for each target or variable that the configuration names and no bundle has. */
  private strayNames(): Diagnostic[] {
    const { config, hasGaps } = this.facts;
    const sources = this.bundles.map(({ source }) => source);
    if (!config || hasGaps || sources.some(({ incomplete }) => incomplete)) return [];
    const stray = (at: Path, kind: string, name: string, known: readonly string[]): Diagnostic[] => {
      const [message, hint] = [
        `no bundle has the ${kind} ${quoted(name)}`,
        didYouMean(name, known, 'remove the entry'),
      ];
      return known.includes(name) ? [] : [config.finding({ at, severity: 'warning', message, hint })];
    };
    const targets = sources.flatMap((source) => source.targets.map(({ name }) => name));
    const variables = sources.flatMap(({ document }) => Object.keys(asMap(document.variables)));
    return [
      ...Object.keys(config.settings.targets ?? {}).flatMap((name) =>
        stray(['targets', name], 'target', name, targets),
      ),
      ...(config.settings.external ?? []).flatMap((entry, index) =>
        findReferences(entry).flatMap(({ path: [root, name] }) =>
          root === 'var' ? stray(['external', index], 'variable', String(name), variables) : [],
        ),
      ),
    ];
  }
}
