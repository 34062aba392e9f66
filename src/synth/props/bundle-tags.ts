// `${var.catalog}` is the same text in every bundle, so the text of a reference has a tag that names its bundle, as in
// `${var.catalogofbundleaaaa}`. Synthesis takes the tag out again.
//
// A tag is lower-case letters alone, so it is still found after an app has escaped the text or replaced its punctuation.
// It is inside the braces, so text that gets past synthesis is an undefined reference, and never a wrong name.

import type { IConstruct } from 'constructs';
import { memo, sharedByCopies } from '../../base/memo';

const WORD = 'ofbundle';
const LETTERS = 4;
const TAG = new RegExp(`${WORD}[a-z]{${LETTERS}}`, 'gi');
const REFERENCE_OR_TAG = new RegExp(String.raw`\$\{[^\${}]*\}|${TAG.source}`, 'gi');

class BundleTags {
  /** The name of each tag's bundle. */
  readonly names = new Map<string, string>();

  readonly of = memo(({ node }: IConstruct): string => {
    const digits = [...this.names.size.toString(26).padStart(LETTERS, '0')];
    const tag = WORD + digits.map((digit) => (Number.parseInt(digit, 26) + 10).toString(36)).join('');
    this.names.set(tag, node.id);
    return tag;
  });
}

const tags = sharedByCopies('bundle-tags', new BundleTags());

/** What follows the key of a variable or resource of this bundle, in the text of a reference. */
export const tagOf: (bundle: IConstruct) => string = tags.of;

/** Whether a text may have a tag. Most have none, and this is quick. */
export function mayHaveTags(text: string): boolean {
  return tags.names.size > 0 && text.search(TAG) >= 0;
}

/** A text as it is written to a file. */
export function withoutTags(text: string): string {
  return mayHaveTags(text) ? text.replace(TAG, (tag) => (tags.names.has(tag.toLowerCase()) ? '' : tag)) : text;
}

/** The references in a text that belong to other bundles than this one, each with that bundle's name. */
export function foreignReferences(text: string, bundle: IConstruct): { reference: string; owner: string }[] {
  return (text.match(REFERENCE_OR_TAG) ?? []).flatMap((found) => {
    const tag = found.match(TAG)?.[0].toLowerCase() ?? '';
    const owner = tag === tagOf(bundle) ? undefined : tags.names.get(tag);
    return owner === undefined ? [] : { reference: withoutTags(found) || 'a reference', owner };
  });
}
