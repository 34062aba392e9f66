import { join, posix, resolve } from 'node:path';
import { ignorePattern } from '../../base/glob';
import { asList } from '../../base/json';
import { quoted } from '../../base/wording';
import { isRemotePath } from '../../model/files/path-forms';
import { hasKnownSyncRoot, isOutsideSyncRoot, syncRootOf } from '../../model/files/sync-root';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';

/** The folder, in the sync root, through which the CLI uploads packed code. */
const SNAPSHOTS = '.air_snapshots';
const AT = ['ai_runtime_task', 'code_source_path'];

/** Whether an entry of `sync.exclude`, less any `!`, matches an archive in the snapshot folder. */
function matchesSnapshot(line: string): boolean {
  return ignorePattern(posix.join('.', line))(`${SNAPSHOTS}/probe.tar.gz`);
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
  if (!isKnownText(path) || !hasKnownSyncRoot(bundle)) return;
  if (isOutsideSyncRoot(path, bundle, source.root))
    report(`${quoted(path)} is outside the folders that are uploaded`, {
      at: AT,
      hint: 'move it inside, or add its folder to `sync.paths`',
    });
  else if (source.files.kindOf(resolve(source.root, path)) === 'folder')
    checkPacking(context, syncRootOf(bundle, source.root));
}

/** Rules about the local code of an AI Runtime task. */
export const aiCodeRules: BuiltInRule[] = [
  {
    id: 'ai-code-not-uploaded',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "An AI Runtime task's local `code_source_path` cannot be uploaded: it is outside the bundle or in a for-each, or it is a folder and another setting keeps the CLI from packing it.",
    fix: 'Name a path in the workspace or a volume.',
    needs: ['ai_runtime_task'],
    checkTask: checkCode,
  },
];
