import { join } from 'node:path';
import ts from 'typescript';
import { isInside } from '../../src/base/files';
import { REPOSITORY } from '.';

const declarations = globalThis.requireOnce('./declarations');

/** A host that parses each of the repository's declaration files once. */
function hostFor(options) {
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.getSourceFile = (file, ...rest) => {
    if (!file.endsWith('.d.ts') || !isInside(REPOSITORY, file)) return read(file, ...rest);
    if (!declarations.has(file)) declarations.set(file, read(file, ...rest));
    return declarations.get(file);
  };
  return host;
}

/** What `tsc --strict` says of these files, against the package's built declarations. */
export function typeErrors(files, types = [], skipLibCheck = true) {
  const options = {
    strict: true,
    noEmit: true,
    noUnusedLocals: true,
    skipLibCheck,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    types,
    typeRoots: [join(REPOSITORY, 'node_modules/@types')],
    paths: { 'lakeflow-cdk': [join(REPOSITORY, 'lib/index.d.ts')], '*': [join(REPOSITORY, 'node_modules/*')] },
  };
  const program = ts.createProgram(files, options, hostFor(options));
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}` : '';
    return `${place} ${ts.flattenDiagnosticMessageText(messageText, '\n').slice(0, 500)}`;
  });
}
