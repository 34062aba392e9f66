import { getIn, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { finderOf } from '../../model/files/notebooks';
import { isMistakenForFile, isRemotePath, urlProblem } from '../../model/files/path-forms';
import { dependenciesOf, type LocalPath, localPaths } from '../../model/files/paths';
import { READ_FROM_DISK } from '../../model/resolve/local-files';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type Reporter, SOURCES } from '../built-in';

/** The one reference to a resource that the CLI replaces in time, and which then makes the path absolute. */
const VOLUME_PATH = /^\$\{resources\.volumes\.[^.]+\.volume_path\}/;

const URL_PROBLEMS = {
  percent: ['a % that starts no escape', 'rename it, so that it has no %'],
  colon: ['a colon in its first step', 'for a package, write name @ url, with the spaces and a remote URL'],
  control: ['a control character', 'remove it; a block after | or > ends in a line break'],
};

/** Reports a path that stops the CLI or that it cannot follow, whatever is on the disk. */
function checkForm({ kind: wanted, path, at }: LocalPath, report: Reporter): void {
  const problem = wanted === 'unreadable' && urlProblem(path);
  if (problem) {
    const [what, hint] = URL_PROBLEMS[problem];
    report(`the CLI parses each path as a URL, and ${quoted(path)} has ${what}`, { at, hint });
  } else if (path.includes('${resources.') && wanted !== 'absolute' && !VOLUME_PATH.test(path)) {
    report(`the CLI looks for ${quoted(path)} on the disk, before it replaces references to resources`, {
      at,
      hint: 'start it with a fixed folder, such as /Volumes/ or ${workspace.file_path}/',
    });
  }
}

/** Rules about how a path is written, whatever it leads to. */
export const pathFormRules: BuiltInRule[] = [
  {
    id: 'dependency-read-as-path',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary:
      'The CLI takes some package specs for local files, and then fails to find them: names with a dot, `*`, a space after a comma, and markers.',
    fix: 'Write it as in `ruamel-yaml` or `pandas>=1,<3`, or move it to a requirements file.',
    needs: ['environments', 'pipelines'],
    checkResource(context) {
      const { resource, report } = asDeclared(context);
      for (const { text, at } of dependenciesOf(context.kind, resource)) {
        if (isMistakenForFile(text) && !urlProblem(text))
          report(`the CLI takes the dependency ${quoted(text)} for a local file`, { at });
      }
    },
  },
  {
    id: 'invalid-path',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'The CLI cannot follow a path: it is no URL, starts with a reference to a resource, or is not local where it must be.',
    fix: 'Write the path another way.',
    checkBundle({ source, report }) {
      const [char] = /[*?[\]^]/.exec(source.root) ?? [];
      if (char)
        report(`the path of the bundle's folder holds ${quoted(char)}, which the CLI refuses`, {
          at: ['bundle'],
          hint: 'rename the folder',
        });
    },
    checkResource(context) {
      const { kind, source } = context;
      const { resource, report } = asDeclared(context);
      for (const local of localPaths(kind, resource)) checkForm(local, report);
      const file = READ_FROM_DISK.includes(kind) && resource.file_path;
      const isRemote = typeof file === 'string' && isRemotePath(file) && !file.startsWith('${');
      if (isRemote && !(kind === 'alerts' && finderOf(source)(file))) {
        report((spell) => `${spell('file_path')} is read from the bundle's folder, so it cannot be ${quoted(file)}`, {
          at: ['file_path'],
          hint: 'write a relative path',
        });
      }
      for (const { text, at } of dependenciesOf(kind, resource)) {
        const [, flag, path] = /^(--editable|--requirement)[ =]+(\.[^\n]*)$/.exec(text) ?? [];
        if (!flag) continue;
        report(`the CLI does not translate the path after ${flag}, so ${quoted(path)} is sent as it stands`, {
          at,
          rule: 'pip-path-not-translated',
        });
      }
    },
  },
  {
    id: 'pip-path-not-translated',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.cli,
    summary:
      'A dependency has a relative path after `--editable` or `--requirement`, which the CLI does not translate.',
    fix: 'Start it with ${workspace.file_path}/.',
  },
  {
    id: 'git-source-path',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 402),
    summary:
      "A task's path does not fit its source. With `git_source`, paths start at the repository's root and the CLI translates none of them.",
    fix: 'Use a relative path for `GIT`, and an absolute one for `WORKSPACE`.',
    checkTask({ task, job, bundle, report }) {
      const places: [Path, { source?: string } | undefined, string][] = [
        [['notebook_task'], task.notebook_task, 'notebook_path'],
        [['spark_python_task'], task.spark_python_task, 'python_file'],
        [['sql_task', 'file'], task.sql_task?.file, 'path'],
      ];
      for (const [at, settings, field] of places) {
        if (!settings || !(job.git_source || settings.source === 'GIT')) continue;
        const path = String(getIn(settings, [field]) ?? '');
        // A Python file is in the workspace unless it says otherwise.
        const source = settings.source ?? (field === 'python_file' ? undefined : 'GIT');
        if (!job.git_source)
          report((spell) => `\`source\` is GIT, but the job has no ${spell('git_source')}`, {
            at: [...at, 'source'],
            hint: (spell) => `add ${spell('git_source')}, or remove \`source\``,
          });
        else if (source === 'GIT' && path.startsWith('/')) {
          report(`the path ${quoted(path)} is read from the git repository, where paths must not begin with '/'`, {
            at: [...at, field],
            hint: 'make it relative to the repository, or set `source` to WORKSPACE',
          });
        } else if (!source && path && !/^[/$]|:/.test(path) && bundle.bundle?.engine !== 'terraform') {
          report(`the Python file ${quoted(path)} is looked for in the workspace, where a path must be absolute`, {
            at: [...at, field],
            hint: 'set `source` to GIT, which CLI 1.13 does not do for you',
            severity: 'warning',
          });
        } else if (source === 'WORKSPACE' && path && !/^[/$]|:/.test(path)) {
          report(
            (spell) => `the path ${quoted(path)} is not translated, because the job has a ${spell('git_source')}`,
            {
              at: [...at, field],
              hint: 'start it with ${workspace.file_path}/',
            },
          );
        }
      }
    },
  },
];
