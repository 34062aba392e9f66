import { basename, join, resolve } from 'node:path';
import { InputError, UsageError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { shellWord } from '../../base/shell';
import { ROOT_NAMES } from '../../model/read/loader';
import { DEFAULT_APP, ROOT_FILE, withApp } from '../../model/write/generated-files';
import { runWrittenApp } from '../../project/load';
import type { Command } from '../command';
import { createFiles, isTaken } from '../new-files';
import { ownSpec } from '../own-spec';
import { starterFiles, starterManifest, starterSnapshot } from '../starter';

/** Files that a project may well have already, and that the starter can do without. */
const KEPT = ['package.json', 'tsconfig.json', 'jest.config.cjs', '.gitignore', '.vscode/tasks.json'];

/** The commands that take a project with its own `package.json` to a green test, leaving its scripts alone. */
function adoption(name: string, spec: string): string[] {
  const { scripts, devDependencies } = starterManifest(name, spec);
  const packages = Object.entries(devDependencies).map(([dependency, range]) => shellWord(`${dependency}@${range}`));
  return [
    `npm install --save-dev ${packages.join(' ')}`,
    'npx jest',
    `# the workflow runs npm test, so have that script run: ${scripts.test}`,
  ];
}

export const init: Command = {
  summary: 'Start an app with a job, a snapshot test and a CI workflow',
  positionals: ['folder'],
  details: 'Nothing is overwritten.',
  flags: {
    name: { value: 'NAME', help: "The bundle's name (default: the folder's)" },
    library: {
      value: 'SPEC',
      help: 'The git URL or tarball to get lakeflow-cdk from (default: where this copy came from)',
    },
  },
  async run(args, io) {
    const root = resolve(args.positionals[0] ?? '.');
    const name =
      args.one('name') ??
      (basename(root)
        .toLowerCase()
        .replace(/[^a-z\d_]+/g, '-')
        .replace(/^[-_]+|-$/g, '') ||
        'my-bundle');
    if (!/^[a-zA-Z\d][\w-]*$/.test(name)) throw new UsageError('--name may hold letters, digits, - and _');
    const existing = ROOT_NAMES.find((file) => isTaken(join(root, file)));
    if (existing)
      throw new InputError(
        `${displayPath(join(root, existing))} exists already; to convert a bundle, use \`lakeflow-cdk import\``,
      );

    const spec = args.one('library') ?? ownSpec();
    const all = Object.entries(starterFiles(name, spec));
    const kept = KEPT.filter((path) => isTaken(join(root, path)));
    const files = Object.fromEntries(all.filter(([path]) => !kept.includes(path)));
    createFiles(root, files);
    const bundle = await runWrittenApp(join(root, DEFAULT_APP));
    const yaml = bundle.render()[ROOT_FILE];
    const generated = { [ROOT_FILE]: withApp(yaml, DEFAULT_APP), ...starterSnapshot(yaml) };
    createFiles(root, generated);

    const steps = [
      ...(displayPath(root) === '.' ? [] : [`cd ${shellWord(displayPath(root).replace(/^-/, './-'))}`]),
      ...(kept.includes('package.json') ? adoption(name, spec) : ['npm install', 'npm test']),
      ...(kept.includes('.gitignore') ? ['# have .gitignore list node_modules/ and .databricks/'] : []),
    ];
    const lines = [
      ...Object.keys({ ...files, ...generated }).map((path) => `wrote ${displayPath(join(root, path))}`),
      ...kept.map((path) => `kept ${displayPath(join(root, path))}`),
      '',
      'Next:',
      ...steps.map((step) => `  ${step}`),
      ...(spec.includes('file:')
        ? [
            '',
            `lakeflow-cdk comes from ${spec}, on this machine. For CI, point package.json at a git URL or a committed tarball.`,
          ]
        : []),
    ];
    io.out.write(`${lines.join('\n')}\n`);
    return 0;
  },
};
