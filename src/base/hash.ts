import { createHash } from 'node:crypto';

/**
 * The SHA-256 of a text.
 *
 * @internal The published types must compile without Node's.
 */
export function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
