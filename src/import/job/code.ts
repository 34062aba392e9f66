import type { BundleSource } from '../../model/bundle';
import type { Resolution } from '../../model/resolve/resolve';
import { APP_FILE, type AppDraft, draftOf, type GeneratedApp, type GenerateOptions, polished } from '../generate';
import { type CodeBlock, text } from '../typescript/code';
import { identifier } from '../typescript/names';
import { printPart, printProgram } from '../typescript/program';

/** The code for a bundle's only job, for an app that exists. `files` are an app that runs the very same text. */
export interface JobCode extends GeneratedApp {
  readonly code: string;
}

/** The file and the function that {@link jobModule} writes for a key. */
export function moduleNames(key: string): { file: string; name: string } {
  const stem = key.replace(/[^\w-]+/g, '_').replace(/^[-_]+/, '');
  return {
    file: `${stem.slice(0, 100) || 'imported'}.job.ts`,
    name: identifier(`add ${/[a-z\d]/i.test(key) ? key : 'job'}`),
  };
}

/** The declaration of the bundle and its target, as an app would have them, followed by `code`. */
function appAround({ head, scope }: AppDraft, code: string): string {
  const exported = { statements: [{ code: { join: ['export default ', scope.bundle] } }] };
  const app = printProgram(
    [...head, exported].map((block) => ({ ...block, file: APP_FILE })),
    '',
  );
  return `${app[APP_FILE]}\n${code}`;
}

/** The job's blocks, with whatever is said of the bundle on its account. */
const jobBlocks = (source: BundleSource, draft: AppDraft): CodeBlock[] =>
  polished([...draft.body, ...draft.tail.slice(0, -1)], source, draft);

/** Statements to paste where `bundle` is declared, below their import. */
export function jobSnippet(
  source: BundleSource,
  resolutions: readonly Resolution[],
  options: GenerateOptions,
): JobCode {
  const draft = draftOf(source, resolutions, options);
  const { imports, body } = printPart(jobBlocks(source, draft), draft.scope.bundle);
  const code = `${imports}\n${body}`;
  return { ...draft, code, files: { [APP_FILE]: appAround(draft, code) } };
}

/** A file with a function that adds the job to a bundle, and returns it. */
export function jobModule(source: BundleSource, resolutions: readonly Resolution[], options: GenerateOptions): JobCode {
  const draft = draftOf(source, resolutions, options);
  const [[id, job]] = draft.scope.resources;
  const { file, name } = moduleNames(id.slice('jobs.'.length));
  const blocks = [...jobBlocks(source, draft), { file, statements: [{ code: { join: ['return ', job] } }] }];
  const { imports, body } = printPart(blocks, draft.scope.bundle, { indent: '  ', types: ['Bundle'] });
  const code = `${imports}\nexport function ${name}(bundle: Bundle): Job {\n${body}}\n`;
  const use = `import { ${name} } from ${text(`./${file}`)};\n${name}(bundle);\n`;
  return { ...draft, code, files: { [file]: code, [APP_FILE]: appAround(draft, use) } };
}
