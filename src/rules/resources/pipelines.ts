import { basename, extname } from 'node:path';
import { codeOf, filesOfGlob, onDisk } from '../../analysis/code/task-code';
import { mayMakeFiles } from '../../analysis/code/wheels';
import { asList, get, getIn, type Json, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { isOutsideSyncRoot } from '../../model/files/sync-root';
import { uploadOf } from '../../model/files/upload';
import { hasUnknownTriggers } from '../../model/jobs';
import { isKnownText, referencedKey, replaceReferences } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { isContinuous } from '../../schema/trigger-kinds';
import { type BuiltInRule, type ResourceContext, SOURCES } from '../built-in';
import { named } from '../code/in-code';
import { type FieldAtHand, type FieldRow, tableChecks } from '../fields/field-table';
import { asWritten, correctThePath } from '../files/named-paths';

/** The kinds of file that a `glob` may take in: sources, and those that are on record as passed over. */
const TAKEN = ['.py', '.sql', '.md', '.txt', '.csv', '.json', '.ipynb'];

function checkGlob(context: ResourceContext, include: string | undefined, at: Path): void {
  const folder =
    isKnownText(include) && /^[^*?]*\/\*\*$/.test(include) && onDisk(context, include.slice(0, -'/**'.length));
  if (!folder || !uploadOf(context).isKnown || isOutsideSyncRoot(folder, context.bundle, context.source.root)) return;
  const shown = (): string => asWritten(context, { path: include, at });
  const other = filesOfGlob(context, include).find((file) => !TAKEN.includes(extname(file).toLowerCase()));
  // Files that are there and are not uploaded have a finding of their own.
  const isEmpty = !uploadOf(context).holds(folder) && !codeOf(context).filesBelow(folder).length;
  if (isEmpty && !mayMakeFiles(context) && !context.source.seesNoFiles)
    context.report(`no file is below ${shown()}`, { at, hint: correctThePath });
  else if (other)
    context.report(`${shown()} takes in ${named(context, other)}, and a file that is no source fails the update`, {
      at,
      hint: `move ${basename(other)} out of the folder, or list it in \`sync.exclude\``,
    });
}

function checkLibraries(context: ResourceContext): void {
  const libraries = asList((context.resource as model.Pipeline).libraries);
  const [pattern, single] = [
    libraries.findIndex(({ glob }) => glob?.include),
    libraries.findIndex((one) => !one.glob && (one.file?.path ?? one.notebook?.path)),
  ];
  if (pattern >= 0 && single >= 0)
    context.report('a pipeline cannot list both a `glob` and a `file` or `notebook`', {
      at: ['libraries', Math.max(pattern, single)],
    });
}

/** The paths that the CLI does not look for on the disk, if they are absolute. */
const MAY_HOLD_PATTERNS: readonly FieldRow[] = [
  { at: 'pipelines.libraries.*.file.path pipelines.libraries.*.notebook.path' },
  { at: 'pipelines.environment.dependencies.* jobs.environments.*.spec.dependencies.*', severity: 'warning' },
  { at: 'task.libraries.*.whl task.libraries.*.jar', severity: 'warning' },
];

function checkPattern(_: FieldRow, { value: path, report }: FieldAtHand): void {
  if (typeof path !== 'string' || !path.startsWith('/') || !replaceReferences(path, () => '').includes('*')) return;
  const shown = quoted(path.replace(/^.*\/files\//, '.../'));
  report(`the CLI expands wildcards only in local paths, so ${shown} is taken as it stands`);
}

/** Rules about pipelines, and about the patterns that they share with tasks. */
export const pipelineRules: BuiltInRule[] = [
  {
    id: 'serverless-pipeline-clusters',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 1688),
    summary: 'A serverless pipeline defines clusters.',
    fix: 'Remove `clusters`, or turn `serverless` off.',
    needs: ['pipelines'],
    checkResource({ kind, resource: { serverless, clusters }, report }) {
      if (kind === 'pipelines' && serverless === true && asList(clusters as Json[]).length)
        report('a serverless pipeline cannot have `clusters`', { at: ['clusters'] });
    },
  },
  {
    id: 'pipeline-cron-trigger',
    severity: 'warning',
    strikes: 'never',
    replacesBlock: true,
    source: SOURCES.report('databricks/cli', 618),
    summary: "A pipeline's own cron trigger is deprecated, and is reported not to schedule anything.",
    fix: 'Run the pipeline from a job that has the schedule.',
    needs: ['pipelines'],
    checkResource({ kind, resource, report }) {
      if (kind === 'pipelines' && get(resource.trigger, 'cron'))
        report("a pipeline's cron trigger is deprecated, and may never start it", { at: ['trigger'] });
    },
  },
  {
    id: 'pipeline-libraries',
    severity: 'error',
    strikes: 'deploy',
    source: "The API's refusal, as public projects quote it",
    summary: 'A pipeline lists a `glob` beside files or notebooks, often because a target adds to the list.',
    fix: 'Use `glob` for all of them; it can name one file too.',
    needs: ['pipelines'],
    checkResource: (context) => void (context.kind === 'pipelines' && checkLibraries(context)),
  },
  {
    id: 'pipeline-glob-contents',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary:
      "A pipeline's `glob` takes in nothing, or an uploaded file that is no source. Only `.md`, `.txt`, `.csv`, `.json` and `.ipynb` files are passed over.",
    fix: 'Let it take in a folder that holds the sources, and nothing else.',
    needs: ['pipelines'],
    checkResource(context) {
      const { libraries }: model.Pipeline = context.kind === 'pipelines' ? context.resource : {};
      for (const [index, { glob }] of asList(libraries).entries())
        checkGlob(context, glob?.include, ['libraries', index, 'glob', 'include']);
    },
  },
  {
    id: 'pattern-not-expanded',
    severity: 'error',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2721),
    summary:
      "A pipeline's file or notebook has a wildcard in a workspace path, where nothing expands it. In a library or a dependency it is a warning.",
    fix: 'Write it as a relative path, or name the file in full.',
    ...tableChecks(MAY_HOLD_PATTERNS, checkPattern),
  },
  {
    id: 'continuous-pipeline-in-job',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.descriptions,
    summary:
      'A job that is not continuous runs a continuous pipeline, which a pipeline task is described as not supporting.',
    fix: 'Turn `continuous` off on the pipeline, or let it run without the job.',
    needs: ['pipeline_task'],
    checkTask({ task, job, triggers, bundle, report }) {
      const key = referencedKey(task.pipeline_task?.pipeline_id, 'pipelines');
      if (!key || getIn(bundle.resources, ['pipelines', key, 'continuous']) !== true) return;
      if (!hasUnknownTriggers(job) && !triggers.some(({ kind }) => isContinuous(kind)))
        report(`the pipeline ${quoted(key)} is continuous, and the job is not`, { at: ['pipeline_task'] });
    },
  },
];
