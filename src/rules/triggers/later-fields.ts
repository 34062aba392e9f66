import { get, isContainer, type Json, keysOf, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { AFTER_OLDEST_CLI, clisSince, versionRangeOf } from '../../model/cli-versions';
import { childType, type Type } from '../../schema/types';
import type { TargetContext } from '../built-in';

/** Reports the fields that the oldest CLI lacks, in a bundle that allows no other. A team's schema has no such marks. */
export function checkLaterFields({ source, resolution: { written }, reportIn }: TargetContext): void {
  if (clisSince(source, AFTER_OLDEST_CLI) !== 'none') return;
  const visit = (value: Json | undefined, type: Type, path: Path): void => {
    if (!isContainer(value) || type.kind === 'any') return;
    for (const key of keysOf(value)) {
      const since = type.kind === 'object' ? type.fields.get(String(key))?.since : undefined;
      if (!since) visit(get(value, key), childType(type, key), [...path, key]);
      else {
        reportIn(
          written,
          (spell) => `each CLI in the range ${quoted(versionRangeOf(source))} drops ${spell(String(key))}`,
          {
            at: [...path, key],
            hint: (spell) => `set ${spell('databricks_cli_version')} to '>= ${since}'`,
          },
        );
      }
    }
  };
  visit(written, source.schema.root, []);
}
