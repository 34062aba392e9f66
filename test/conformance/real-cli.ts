import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, relative, resolve } from 'node:path';
import { copyHarmless } from './harmless';
import { withWorkspace } from './stub-workspace';

/** The CLI in `DATABRICKS_CLI` or on the PATH, if there is one. */
export const CLI = process.env.DATABRICKS_CLI
  ? resolve(process.env.DATABRICKS_CLI)
  : (process.env.PATH ?? '')
      .split(delimiter)
      .map((folder) => resolve(folder, 'databricks'))
      .find(existsSync);

/** Without a PATH the CLI can start nothing, and the proxy sends any other host to the stub, which refuses it. */
const closedEnvironment = (host, home) => ({
  PATH: '',
  HOME: home,
  HTTP_PROXY: host,
  HTTPS_PROXY: host,
  DATABRICKS_HOST: host,
  DATABRICKS_TOKEN: 'stub',
  DATABRICKS_AUTH_TYPE: 'pat',
  DATABRICKS_BUNDLE_ENGINE: 'direct',
  DATABRICKS_CACHE_ENABLED: 'false',
  DATABRICKS_CLI_DISABLE_UPDATE_CHECK: 'true',
});

function runIn(cwd, home, args, variables = {}, workspace = undefined) {
  const given = Object.entries(variables).map(([name, value]) => [`BUNDLE_VAR_${name}`, value]);
  const inWorkspace = workspace ? (work) => work(workspace) : withWorkspace;
  return inWorkspace(
    ({ host, jobs }) =>
      new Promise((done, fail) => {
        const env = { ...Object.fromEntries(given), ...closedEnvironment(host, home) };
        execFile(CLI, args, { cwd, env, timeout: 120_000, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
          // An exit status is an answer. A CLI that could not start, or never ended, gave none.
          error && typeof error.code !== 'number' ? fail(error) : done({ accepted: !error, stdout, stderr, jobs }),
        );
      }),
  );
}

async function withScratch(work) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lakeflow-conformance-')));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** What the CLI prints for a command that needs no bundle. */
export const printedBy = (...args) => withScratch(async (home) => (await runIn(home, home, args)).stdout);

export const cliVersion = async () => /\d+\.\d+\.\d+/.exec(await printedBy('--version'))[0];

/**
 * Calls `work` with the root of a harmless copy of a bundle, and with the only way to run the CLI on one. `top` is the
 * folder to copy, where the bundle reaches above its root. Without a `workspace`, each run gets a new one.
 */
export function withCopy({ root, top = root, workspace = undefined, ...options }, work) {
  return withScratch((scratch) => {
    copyHarmless(top, join(scratch, 'copy'), options);
    const copy = join(scratch, 'copy', relative(top, root));
    return work(copy, (args, variables) => {
      if (args[1] !== 'validate' && !options.deploying)
        throw new Error('a plan or deploy needs a copy without build commands');
      return runIn(copy, join(scratch, 'home'), args, variables, workspace);
    });
  });
}
