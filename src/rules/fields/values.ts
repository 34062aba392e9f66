import { getIn, type Path } from '../../base/json';
import { didYouMean, slipOf } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Severity } from '../../model/diagnostics';
import type { Wording } from '../../model/findings';
import { mendName } from '../../model/mends';
import { originsOnPath } from '../../model/origins';
import { isKnownText } from '../../model/references';
import { childType, ROOT, type ScalarType, type Schema } from '../../schema/types';
import { cliOf, ifCliIsNewer, similarName } from '../../schema/unknown-names';
import type { Reporter } from '../built-in';

/** Where a value stands, and how to report there. */
interface ValuePlace {
  readonly report: Reporter;
  readonly holder: object;
  readonly at: Path;
}

/** The API takes these in other spellings, so only the CLI's own check objects. */
const LOOSE_ENUMS = ['GitProvider', 'Privilege'];

/** The CLI writes over these, so no value of theirs reaches the API. */
const STAMPED_ENUMS = ['DeploymentKind', 'JobEditMode', 'JobFormat'];

const loose = (text: string): string => text.toLowerCase().replaceAll(' ', '_');

/** The text at a place, if the user wrote it, it is known before the deploy, and it is none of `values`. */
function strayValue({ holder, at }: ValuePlace, values: readonly string[]): string | undefined {
  const value = getIn(holder, at);
  const isStray = isKnownText(value) && value !== '' && !values.includes(value);
  return isStray && originsOnPath(holder, at).at(-1)?.layer !== 'preset' ? value : undefined;
}

function about({ at }: ValuePlace, verdict: string): Wording {
  return (spell) => `${spell(String(at.findLast((key) => typeof key === 'string')))} ${verdict}`;
}

/** Reports a value outside a set that the CLI itself closes: by refusing it, or by a warning. */
export function checkClosedValue(place: ValuePlace, values: readonly string[], severity: Severity, fix?: string): void {
  const value = strayValue(place, values);
  if (value === undefined) return;
  const verdict = severity === 'error' ? 'cannot be' : 'fails the strict check of the CLI as';
  const hint = didYouMean(value, values, fix ?? `write ${listed(values, 'or')}`);
  const mend = mendName('end', value, () => values);
  place.report(about(place, `${verdict} ${quoted(value)}`), { at: place.at, hint, severity, mend });
}

/** Whether a value is a known size with more or fewer `X`s in front, as `XXLARGE` is. */
function isAnotherSize(value: string, values: readonly string[]): boolean {
  const bare = (size: string): string => size.replace(/^X+_?(?=LARGE$|SMALL$)/, '');
  return values.some((one) => bare(one) === bare(value));
}

function adviceFor(value: string, values: readonly string[]): string {
  const similar = !isAnotherSize(value, values) && similarName(value, values);
  if (similar) return `did you mean '${similar}'? Or,`;
  // Names with digits are models and sizes, of which one does not stand in for another.
  return values.some((one) => /\d/.test(one)) ? 'check the name; or,' : `write ${listed(values, 'or')}; or,`;
}

/**
 * Reports a value outside an enum of the API, which may have grown. Only a plain slip is an error.
 *
 * @param path - The value's place from the root of the bundle.
 */
export function checkApiValue(place: ValuePlace, { name, values = [] }: ScalarType, schema: Schema, path: Path): void {
  const value = strayValue(place, values);
  if (value === undefined) return;
  const ours = path.reduce(childType, ROOT);
  const isKnownToUs = ours.kind === 'string' && ours.values?.includes(value);
  const isTolerated = LOOSE_ENUMS.includes(name) && values.some((one) => loose(one) === loose(value));
  if (isTolerated || STAMPED_ENUMS.includes(name)) {
    checkClosedValue(place, values, 'warning');
  } else if (!isKnownToUs && slipOf(value, values) && !isAnotherSize(value, values)) {
    checkClosedValue(place, values, 'error');
  } else {
    place.report(about(place, `has no value ${quoted(value)} in ${cliOf(schema)}`), {
      at: place.at,
      hint: (spell) => `${isKnownToUs ? '' : `${adviceFor(value, values)} `}${ifCliIsNewer(schema, spell)}`,
      severity: 'warning',
    });
  }
}
