import { sha256 } from '../base/hash';
import type { Json } from '../base/json';
import { sharedByCopies } from '../base/memo';
import type { Site } from '../base/site';
import { mapStrings } from '../model/origins';

/** With a hash, it stands for an asset in props, until synthesis knows the bundle and the field that it is in. */
export const PLACEHOLDER = 'lakeflow-cdk-asset-';

/** Finds each placeholder in a text. */
export const ANY_PLACEHOLDER = new RegExp(`${PLACEHOLDER}[\\da-f]{16}`, 'g');

/** A file that a construct ships. */
export interface ShippedFile {
  readonly name: string;
  readonly text: string;
  /** Its folder among the bundle's assets. It stays when the text changes, so that a job that is running finds it. */
  readonly folder: string;
  readonly site: Site;
}

/** The files of every installed copy by their placeholders. A placeholder is a hash of its file, so no entry ever changes. */
export const shippedFiles = sharedByCopies('assets', new Map<string, ShippedFile>());

/** The start of the SHA-256 of some texts. */
export function hashOf(length: number, ...texts: string[]): string {
  return sha256(JSON.stringify(texts)).toString('hex').slice(0, length);
}

/** A value as its user would know it, with the name of each asset in place of its placeholder. */
export function withAssetNames<T extends Json>(value: T): T {
  return mapStrings(value, PLACEHOLDER, (text) =>
    text.replace(ANY_PLACEHOLDER, (placeholder) => `Asset(${shippedFiles.get(placeholder)?.name})`),
  );
}
