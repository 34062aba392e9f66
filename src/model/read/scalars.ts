import { integer, type Json } from '../../base/json';

const INT64 = 2n ** 63n;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?(?:(?:[Tt]| +)\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)?)?$/;

function readInteger(digits: string): bigint | undefined {
  const match = /^([-+]?)(\d+|0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+)$/.exec(digits);
  if (!match || digits.length > 400) return undefined;
  return match[1] === '-' ? -BigInt(match[2]) : BigInt(match[2]);
}

/** Whether the CLI's loader reads unquoted `text` as a timestamp. That is a string in a value, and an error in a key. */
export function isTimestamp(text: string): boolean {
  return TIMESTAMP.test(text);
}

/** Whether the CLI's loader stops at `text`, an integer that fits 64 bits only without a sign. */
export function overflows(text: string): boolean {
  const value = text.length >= 18 ? readInteger(text.replaceAll('_', '')) : undefined;
  return value !== undefined && value >= INT64 && value < 2n * INT64;
}

/** What the CLI's loader makes of an unquoted scalar. `yes` and `12:30` are strings, and `012` is twelve. */
export function readPlain(text: string): Json {
  if (/^(?:|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(?:true|True|TRUE|false|False|FALSE)$/.test(text)) return text.length === 4;
  if (!/^[-+.\d]/.test(text)) return text;
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return Number.NaN;
  const digits = text.replaceAll('_', '');
  const whole = readInteger(digits);
  if (whole !== undefined && whole >= -INT64 && whole < INT64) return integer(whole);
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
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
      return whole !== undefined && whole >= -INT64 && whole < INT64 ? integer(whole) : undefined;
    }
    case 'float':
      if (typeof value === 'number') return value;
      return typeof value === 'string' && FLOAT.test(value) ? Number(value) : undefined;
  }
}
