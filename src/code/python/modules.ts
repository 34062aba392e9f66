import { dirname, join } from 'node:path';
import { isInside } from '../../base/files';
import type { CodeBase } from '../code-base';
import type { Program } from '../program';
import type { Import } from './python';

/** The file of a module such as `shop.load`, below the first of some folders that has it. */
export function moduleFile(code: CodeBase, module: string, folders: readonly string[]): string | undefined {
  return folders
    .map((folder) => join(folder, ...module.split('.')))
    .flatMap((path) => [`${path}.py`, join(path, '__init__.py')])
    .find((file) => code.isFile(file));
}

/** The folders in which a project's own modules are usually found, from a file's own up to `top`. */
export function foldersAround(file: string, top: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); isInside(top, folder); folder = dirname(folder)) {
    folders.push(folder, join(folder, 'src'));
    if (folder === top) break;
  }
  return folders;
}

/** The project's own files that a program imports directly, in whichever function. */
export function importedFiles(code: CodeBase, program: Program, top: string): string[] {
  const folders = foldersAround(program.file, top);
  const modulesOf = ({ module, names }: Import): string[] => [module, ...names.map((name) => `${module}.${name}`)];
  const modules = new Set(program.python.imports().flatMap(modulesOf));
  return [...modules].flatMap((module) => moduleFile(code, module, folders) ?? []);
}

/** How many modules are searched for a helper. */
const MAX_MODULES = 200;
const WELL_KNOWN =
  /^(?:os|sys|re|json|time|math|uuid|datetime|pathlib|typing|logging|functools|collections|dataclasses|pyspark|delta|databricks|pandas|numpy|mlflow|requests)(?:\.|$)/;

/** Whether a program imports from a folder that it puts on the path itself, and that we cannot tell. */
function importsUnseen(code: CodeBase, program: Program, top: string): boolean {
  const isSeen = ({ module }: Import): boolean =>
    WELL_KNOWN.test(module) || !!moduleFile(code, module, foldersAround(program.file, top));
  return program.python.mentions('sys.path') && !program.python.imports().every(isSeen);
}

/** Whether some module of the project that these programs import, at any remove, may have a word in it. */
export function mayBeInModules(code: CodeBase, programs: readonly Program[], top: string, word: string): boolean {
  const seen = new Set(programs);
  for (const program of seen) {
    if (seen.size > MAX_MODULES || importsUnseen(code, program, top)) return true;
    for (const file of importedFiles(code, program, top)) {
      const module = code.program(file);
      if (!module || (!programs.includes(module) && module.mentions(word))) return true;
      seen.add(module);
    }
  }
  return false;
}

/** Whether a module may have a name at its top. */
export function mayDefine(code: CodeBase, file: string, name: string): boolean {
  const python = code.program(file)?.python;
  if (!python || python.uses(name).length || python.matches(/__getattr__|globals\(\)/)) return true;
  return python.imports().some(({ names }) => names.includes('*')) || !python.isSound();
}
