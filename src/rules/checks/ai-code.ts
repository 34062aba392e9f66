import { join, resolve } from 'node:path';
import { pathFrom } from '../../base/files';
import { asList } from '../../base/json';
import { quoted } from '../../base/wording';
import { isRemotePath } from '../../model/path-forms';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';

/** The folder, in the sync root, through which the CLI uploads packed code. */
const SNAPSHOTS = '.air_snapshots';
const AT = ['ai_runtime_task', 'code_source_path'];

const levelsUp = (from: string, to: string): number =>
  pathFrom(from, resolve(from, to))
    .split('/')
    .filter((step) => step === '..').length;

/** Whether a line in the syntax of .gitignore, less any `!`, matches an archive in the snapshot folder. */
function matchesSnapshot(line: string): boolean {
  // The CLI's matcher does not tie `/*.gz` to the root.
  const pattern = line.replace(/^\*\*\/|^\/(?=\*\.)|\/(?:\*\*)?$/g, '');
  const segments = pattern.replace(/^\//, '').split('/');
  const fits = (segment: string, name: string): boolean =>
    new RegExp(`^${segment.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(name);
  const names = [SNAPSHOTS, 'probe.tar.gz'];
  if (!pattern.includes('/')) return names.slice(0, line.endsWith('/') ? 1 : 2).some((name) => fits(pattern, name));
  return segments.length <= names.length && segments.every((segment, index) => fits(segment, names[index]));
}

/** Checks what the CLI needs in order to pack a folder and upload the archive. */
function checkPacking({ job, bundle, source, report }: TaskContext, syncRoot: string): void {
  const remote = 'name a path in the workspace or a volume';
  const refuse = (what: string, hint: string, severity?: 'warning'): void =>
    report(`the CLI cannot pack a local folder of code ${what}`, { at: AT, hint, severity });
  const exclusion = asList(bundle.sync?.exclude).findLast((line) => matchesSnapshot(line.replace(/^!/, '')));
  if (job.git_source) refuse('for a job with a git source', `remove that, or ${remote}`);
  else if (bundle.experimental?.immutable_folder) refuse('with `immutable_folder`', `turn that off, or ${remote}`);
  else if (source.files.kindOf(join(syncRoot, SNAPSHOTS))) refuse(`while ${quoted(SNAPSHOTS)} exists`, 'remove that');
  else if (exclusion && !exclusion.startsWith('!'))
    refuse(
      `while \`sync.exclude\` has ${quoted(exclusion)}`,
      `narrow it, so that it spares the archives in ${SNAPSHOTS}`,
    );
  // The preset has no effect unless the bundle itself lies in the workspace.
  else if (bundle.presets?.source_linked_deployment === true)
    refuse('in a source-linked deployment', `turn that off, or ${remote}`, 'warning');
}

function checkCode(context: TaskContext): void {
  const { task, loop, bundle, source, report } = context;
  const path = task.ai_runtime_task?.code_source_path;
  if (!path || isRemotePath(path)) return;
  if (loop) {
    report('the CLI does not upload local code for the task inside a for-each', { at: AT });
    return;
  }
  const synced = bundle.sync?.paths;
  if (!isKnownText(path) || typeof synced === 'string' || !asList(synced).every(isKnownText)) return;
  const height = Math.max(0, ...asList(synced).map((one) => levelsUp(source.root, one)));
  if (levelsUp(source.root, path) > height)
    report(`${quoted(path)} is outside the folders that are uploaded`, {
      at: AT,
      hint: 'move it inside, or add its folder to `sync.paths`',
    });
  else if (source.files.kindOf(resolve(source.root, path)) === 'folder')
    checkPacking(context, resolve(source.root, '../'.repeat(height)));
}

/** The rule about the local code of an AI Runtime task. */
export const aiCodeRule: BuiltInRule = {
  id: 'ai-code-not-uploaded',
  severity: 'error',
  source: SOURCES.cli,
  summary:
    "An AI Runtime task's local `code_source_path` cannot be uploaded: it is outside the bundle or in a for-each, or it is a folder and another setting keeps the CLI from packing it.",
  fix: 'Name a path in the workspace or a volume.',
  checkTask: checkCode,
};
