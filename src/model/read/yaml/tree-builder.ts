import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  type ParsedNode,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import type { Pair, YamlNode } from './nodes';

type Block = CST.BlockMap | CST.BlockSequence;

/** How many finished entries of a block are composed at a time. */
const BATCH_SIZE = 16;
/** The parser may still add to this many entries at the end of an open block. */
const UNFINISHED = 2;

function compose(tokens: readonly CST.Token[], end: number): Document.Parsed[] {
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false, strict: false });
  return [...composer.compose(tokens, true, end)];
}

/** Adds `more` to the entries that were taken from the block at `offset`. */
function keep<T>(taken: Map<number, T[]>, offset: number, more: T[]): void {
  if (!taken.get(offset)?.push(...more)) taken.set(offset, more);
}

/**
 * Makes our nodes of the parser's tokens, through the `yaml` package's composer.
 *
 * The parser would keep every token to the end of the document, and 10,000 jobs would then need more than 750 MiB. So
 * the finished entries of a long block, which is a list or mapping without brackets, are taken from it in batches.
 *
 * That edits the parser's stack, as `Dialect` does too, and the package promises nothing about it. So `yaml` is
 * pinned to a minor version. Before you raise it, run the tests of this folder and the conformance task.
 */
export class TreeBuilder {
  /** The CLI's values of scalars by their offsets, where the package may give others. */
  readonly values = new Map<number, string>();
  /** The entries that were taken from each block, by its offset, at which no other list or mapping starts. */
  private readonly items = new Map<number, YamlNode[]>();
  private readonly pairs = new Map<number, Pair[]>();
  private takesBatches = true;

  constructor(private readonly batchSize = BATCH_SIZE) {}

  /** Shortens the long blocks among the tokens that the parser is in. */
  takeBatches(open: readonly CST.Token[]): void {
    for (const token of open) {
      const isBlock = token.type === 'block-map' || token.type === 'block-seq';
      if (isBlock && this.takesBatches && token.items.length > this.batchSize + UNFINISHED) this.takeBatch(token);
    }
  }

  /** Leaves all further tokens with the parser. */
  stopBatches(): void {
    this.takesBatches = false;
  }

  /** The root of each document, and the first mistake in the first. `end` is the length of the text. */
  finish(tokens: readonly CST.Token[], end: number): { documents: YamlNode[]; error?: YAMLError } {
    const documents = compose(tokens, end);
    return {
      documents: documents.flatMap(({ contents }) => (contents ? this.nodeOf(contents) : [])),
      error: documents[0].errors[0],
    };
  }

  private takeBatch(block: Block): void {
    const value = { ...block, items: block.items.slice(0, -UNFINISHED) } as Block;
    const [{ contents, errors }] = compose([{ type: 'document', offset: 0, start: [], value }], 0);
    // A mistake stays with the parser, so that it is found in its order. So does an entry that gives no node.
    if (errors.length || !isCollection(contents) || contents.items.length !== value.items.length) {
      this.stopBatches();
      return;
    }
    // The last one stays too, since the composer places a mistake by the end of the entry before it.
    const count = value.items.length - 1;
    block.items.splice(0, count);
    if (isMap(contents)) keep(this.pairs, block.offset, contents.items.slice(0, count).map(this.pairOf));
    else keep(this.items, block.offset, contents.items.slice(0, count).map(this.nodeOf));
  }

  private readonly pairOf = ({ key, value }: YAMLMap.Parsed['items'][number]): Pair => ({
    key: this.nodeOf(key),
    value: value ? this.nodeOf(value) : undefined,
  });

  private readonly nodeOf = (node: ParsedNode): YamlNode => {
    const { anchor, range } = node;
    const [start, end] = [range[0], range[1]];
    if (isScalar(node)) {
      // An empty scalar can share its offset with what follows it.
      const text = (start < end ? this.values.get(start) : undefined) ?? String(node.value ?? '');
      return { kind: 'scalar', start, end, anchor, text, isPlain: node.type === 'PLAIN', tag: node.tag };
    }
    if (isAlias(node)) return { kind: 'alias', start, end, name: node.source };
    if (isMap(node)) {
      const pairs = node.items.map(this.pairOf);
      return { kind: 'map', start, end, anchor, pairs: this.pairs.get(start)?.concat(pairs) ?? pairs };
    }
    const items = node.items.map(this.nodeOf);
    return { kind: 'list', start, end, anchor, items: this.items.get(start)?.concat(items) ?? items };
  };
}
