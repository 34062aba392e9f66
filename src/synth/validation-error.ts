import { isMap } from '../base/json';
import { formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic } from '../model/diagnostics';

/** Thrown by `render()` and `synth()` when a bundle has errors. Its message lists every finding. */
export class ValidationError extends Error {
  /** Recognises the error of another installed copy of the library too. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return isMap(value) && value.name === 'ValidationError' && 'diagnostics' in value;
  }

  /** Every finding, warnings included. */
  declare readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    super(`the bundle has errors\n\n${formatDiagnostics(diagnostics)}`);
    // The findings carry the user's own lines, so Node need print neither our stack nor the raw list.
    Object.defineProperties(this, { name: { value: 'ValidationError' }, diagnostics: { value: diagnostics } });
    this.stack = `${this.name}: ${this.message}`;
  }
}
