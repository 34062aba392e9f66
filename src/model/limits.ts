/** Input past these limits is refused, so that no file can hang a build. `docs/validate.md` states them. */
export const LIMITS = {
  /** Bytes in one YAML file. */
  fileBytes: 32 * 1024 * 1024,
  /** Levels of lists and mappings, and of variables that refer to variables. */
  nesting: 100,
  /** Values that aliases add to one file, or that variables add to one variable. */
  expansion: 250_000,
  /** Characters in one string after its references are replaced. */
  stringLength: 4 * 1024 * 1024,
} as const;
