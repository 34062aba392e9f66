import { isInUvWorkspace } from '../../analysis/code/wheels';
import type { Files } from '../../base/files';
import { CodeBase } from '../../code/code-base';
import { projectIn } from '../../code/python/project';

/** What a wheel's declaration takes from its project. The rules about wheels check it against the same reading. */
export interface WheelProject {
  /** Unset if the project is not there, or its build works the name out. */
  readonly packageName?: string;
  /** A command that leaves the wheel in the project's own `dist` folder, where the CLI looks for it. */
  readonly build: string;
}

/** Reads the Python project in a folder. */
export function readWheelProject(files: Files, folder: string): WheelProject {
  const code = new CodeBase(files);
  return {
    // Databricks finds the metadata under either spelling, but imports the name if it has no such entry point.
    packageName: projectIn(code)(folder)?.name.replaceAll('-', '_'),
    build: `uv build --wheel${isInUvWorkspace(code, folder) ? ' --out-dir dist' : ''}`,
  };
}
