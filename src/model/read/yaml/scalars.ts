import { integer, type Json } from '../../../base/json';

const INT64 = 2n ** 63n;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?:[.,]\d+)?(Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))?)?$/;
const PREFIXED = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
/** An underscore that does not stand between digits, or after the prefix of a base. */
const STRAY_UNDERSCORE = /(?<!\d|^[-+]?0[bo])_|_(?!\d)/i;
const WORDS = new Map<string, PlainType>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, 'null'] as const),
  ...['true', 'True', 'TRUE', 'false', 'False', 'FALSE'].map((word) => [word, 'bool'] as const),
]);

/** The types that the CLI's loader gives to scalars, by the names of their tags. */
export type PlainType = 'str' | 'null' | 'bool' | 'int' | 'float' | 'timestamp';

const fitsInt64 = (value: bigint | undefined): value is bigint =>
  value !== undefined && value >= -INT64 && value < INT64;

/** An integer as Go spells it, where a leading zero means octal. */
function goInteger(digits: string): bigint | undefined {
  const match = PREFIXED.exec(digits.replace(/^([-+]?)0(?=\d)/, '$10o'));
  if (!match || match[2].replace(/^0[box]0*/i, '').length > 64) return undefined;
  return match[1] === '-' ? -BigInt(match[2]) : BigInt(match[2]);
}

/** `text` without its underscores, or `undefined` if Go allows one of them no such place in a number. */
function withoutUnderscores(text: string): string | undefined {
  const stray = /^[-+]?0x/i.test(text) ? /__|_$/ : STRAY_UNDERSCORE;
  return stray.test(text) ? undefined : text.replaceAll('_', '');
}

/** The loader tries base ten first, so `012` is twelve. */
function loadInteger(text: string): Json | undefined {
  const decimal = /^[-+]?\d+$/.test(text) ? goInteger(text.replace(/^([-+]?)0+(?=\d)/, '$1')) : undefined;
  const whole = fitsInt64(decimal) ? decimal : goInteger(withoutUnderscores(text) ?? '');
  return fitsInt64(whole) ? integer(whole) : undefined;
}

function loadFloat(text: string): number | undefined {
  if (/^[-+]?(?:\.?inf|infinity)$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  if (/^(?:[-+]?\.)?nan$/i.test(text)) return Number.NaN;
  const digits = withoutUnderscores(text) ?? '';
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

/** Whether the CLI's loader reads unquoted `text` as a timestamp. That is a string in a value, and an error in a key. */
export function isTimestamp(text: string): boolean {
  const match = TIMESTAMP.exec(text);
  if (!match) return false;
  const [, year, month, day, separator, zone] = match;
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  // A time has a zone after a T, and none after a space.
  return date.getUTCMonth() === Number(month) - 1 && /t/i.test(separator ?? '') === (zone !== undefined);
}

/** The type of an unquoted scalar. `yes` and `12:30` are strings, and `089` is a float. */
export function plainType(text: string): PlainType {
  if (!/^[-+.\d]/.test(text)) return (text.length <= 'false'.length && WORDS.get(text)) || 'str';
  if (/^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/.test(text)) return 'float';
  if (isTimestamp(text)) return 'timestamp';
  const digits = text[0] === '.' ? (withoutUnderscores(text) ?? '') : text.replaceAll('_', '');
  const whole = goInteger(digits.replace(/^(0[bo])([-+])/, '$2$1'));
  if (fitsInt64(whole) || (whole !== undefined && /^(?!0[bo][-+])\d/.test(digits) && whole < 2n * INT64)) return 'int';
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? 'float' : 'str';
}

/** What the CLI's loader makes of `text` as a scalar of this type, or `undefined` if it stops there. */
export function loadScalar(text: string, type: PlainType): Json | undefined {
  switch (type) {
    case 'str':
      return text;
    case 'null':
      return null;
    case 'bool':
      return /^(?:true|false)$/i.test(text) ? text.length === 4 : undefined;
    case 'int':
      return loadInteger(text);
    case 'float':
      return loadFloat(text);
    case 'timestamp':
      return isTimestamp(text) ? text : undefined;
  }
}

/** A scalar as the CLI writes it into a string: numbers in their shortest form, with no exponent. */
export function scalarText(value: string | number | bigint | boolean): string {
  if (typeof value !== 'number') return String(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : `${value > 0 ? '+' : '-'}Inf`;
  const match = /^(-?)(\d)\.?(\d*)e([-+]\d+)$/.exec(String(value));
  if (!match) return String(value);
  const [, sign, first, rest] = match;
  const exponent = Number(match[4]);
  return sign + (exponent > 0 ? first + rest.padEnd(exponent, '0') : `0.${'0'.repeat(-exponent - 1)}${first}${rest}`);
}

/** A scalar as the CLI writes it inside other text, where a very small or large float has an exponent. */
export function textInside(value: string | number | bigint | boolean, isWrittenAsFloat = false): string {
  if (typeof value !== 'number' || !Number.isFinite(value) || (Number.isInteger(value) && !isWrittenAsFloat))
    return scalarText(value);
  const size = Math.abs(value);
  return size === 0 || (size >= 1e-4 && size < 1e6)
    ? scalarText(value)
    : value.toExponential().replace(/(?<=e[-+])(?=\d$)/, '0');
}

/** `value` as the CLI converts it for a field of the given kind, or `undefined` if it discards it. */
export function convertScalar(
  value: string | number | bigint | boolean,
  kind: 'string' | 'int' | 'float' | 'bool',
): Json | undefined {
  switch (kind) {
    case 'string':
      return scalarText(value);
    case 'bool':
      if (typeof value !== 'string') return typeof value === 'boolean' ? value : undefined;
      if (/^(?:true|y|Y|yes|Yes|YES|on|On|ON)$/.test(value)) return true;
      return /^(?:false|n|N|no|No|NO|off|Off|OFF)$/.test(value) ? false : undefined;
    case 'int': {
      if (typeof value === 'number') return Number.isSafeInteger(value) ? value : undefined;
      const whole = /^[-+]?\d{1,30}$/.test(String(value)) ? BigInt(value) : undefined;
      return fitsInt64(whole) ? integer(whole) : undefined;
    }
    case 'float':
      if (typeof value === 'number') return value;
      return typeof value === 'string' && FLOAT.test(value) ? Number(value) : undefined;
  }
}
