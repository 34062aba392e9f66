// The real Databricks CLI, run as the conformance tests run it: on a copy of the bundle, against a stub on loopback.
import { CLI, cliVersion, withCopy } from '../../test/conformance/real-cli';

interface Answer {
  readonly accepted: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** The version of the CLI in `DATABRICKS_CLI` or on the PATH, if there is one. */
export const databricksVersion = async (): Promise<string | undefined> => (CLI ? cliVersion() : undefined);

/** The seconds that `databricks bundle validate` takes on the bundle in `root`, without those of copying it. */
export function timeBundleValidate(root: string): Promise<number> {
  return withCopy({ root }, async (_copy: string, run: (args: string[]) => Promise<Answer>) => {
    const start = performance.now();
    const { accepted, stdout, stderr } = await run(['bundle', 'validate']);
    const seconds = (performance.now() - start) / 1000;
    if (!accepted || !stdout.includes('Validation OK!'))
      throw new Error(`databricks bundle validate failed: ${stdout}${stderr}`);
    return seconds;
  });
}
