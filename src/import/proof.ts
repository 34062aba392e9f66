import { join } from 'node:path';
import type { Diagnostic } from '../model/diagnostics';
import { compareTargets, type TargetVerdict } from '../project/compare/sameness';
import { loadImportedApp } from '../project/load';
import { isFirm, type LoadedBundle } from '../project/loaded-bundle';
import { APP_FILE, type GeneratedApp, generateApp, type Silence } from './generate';
import { importExtensionIn } from './typescript/program';

/** What an import leaves to the command that runs it. */
export interface ImportHost {
  /** Creates files that do not exist yet: all of them, or none. */
  createFiles(root: string, files: Readonly<Record<string, string>>): void;
  /** Does some work in a new folder, which is then removed. */
  inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T>;
  /** Hears of the findings in what is imported, before any code is generated. */
  showFindings(diagnostics: readonly Diagnostic[]): void;
}

/** How an app that has been written compares with what it was imported from. */
export interface Proof {
  /** The findings in what was imported. */
  readonly diagnostics: readonly Diagnostic[];
  /** By the name of what was compared. */
  readonly verdicts: ReadonlyMap<string, TargetVerdict>;
  /** The findings that would stop synth. */
  readonly left: readonly Diagnostic[];
}

/** Whether the app deploys anything else than what it was imported from. */
export const differs = ({ verdicts }: Proof): boolean => [...verdicts.values()].some(({ other }) => other.length);

/** The findings that would stop synth. Removing a second root file is one of the next steps, and no fault of the app. */
const blocking = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity, rule }) => severity === 'error' && rule !== 'several-root-files');

/** Generates code for some YAML, runs it, and compares what the two deploy. */
export class Prover {
  private readonly diagnostics: readonly Diagnostic[];

  constructor(
    private readonly yaml: LoadedBundle,
    readonly host: ImportHost,
    /** Whether a finding is a fault of what is imported. */
    private readonly counts: (diagnostic: Diagnostic) => boolean = () => true,
  ) {
    this.diagnostics = yaml.validate().filter(counts);
    host.showFindings(this.diagnostics);
  }

  /** Writes the app that `generate` gives to a folder or else to a scratch one, and compares each target with the YAML's. */
  async prove<T extends GeneratedApp>(
    generate: (...args: Parameters<typeof generateApp>) => T,
    folder?: string,
  ): Promise<T & Proof> {
    if (folder === undefined) return this.host.inScratchFolder((scratch) => this.prove(generate, scratch));
    const { yaml, diagnostics } = this;
    const options = { folder, importExtension: importExtensionIn(folder), silences: await this.silences() };
    const app = generate(yaml.source, yaml.resolutions(), options);
    const imported = await this.written(app, folder);
    const left = blocking(imported.validate().filter(this.counts));
    return { ...app, diagnostics, verdicts: compareTargets(yaml.models(), imported.models()), left };
  }

  private written(app: GeneratedApp, folder: string): Promise<LoadedBundle> {
    this.host.createFiles(folder, app.files);
    return loadImportedApp(join(folder, APP_FILE));
  }

  /** What the app has to acknowledge: its errors, and what the YAML acknowledged. A draft in a scratch folder shows both. */
  private async silences(): Promise<Silence[]> {
    const { source } = this.yaml;
    const found = await this.host.inScratchFolder(async (folder) =>
      (await this.written(generateApp(source, this.yaml.resolutions(), { folder }), folder)).validate(),
    );
    return found.filter(this.counts).flatMap((diagnostic) => {
      const { rule, path, otherPaths = [] } = diagnostic;
      const isReported = this.diagnostics.some((one) => one.rule === rule);
      const earlier = isReported ? undefined : source.acknowledgements.find((one) => one.rule === rule);
      if (isFirm(diagnostic) || !(earlier || blocking([diagnostic]).length)) return [];
      const reason = earlier?.reason ?? 'TODO: imported with this mistake; fix it, then remove this line';
      return [path, ...otherPaths].map((place) => ({ path: place, rule, reason }));
    });
  }
}
