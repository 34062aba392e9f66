/** The syntax tree of a YAML file. It has only what reading needs, in about half the memory of the `yaml` package's. */
export type YamlNode = ScalarNode | AliasNode | ListNode | MapNode;

interface NodeBase {
  /** The offset of the value, after its anchor and tag. */
  readonly start: number;
  readonly end: number;
  readonly anchor?: string;
}

export interface ScalarNode extends NodeBase {
  readonly kind: 'scalar';
  /** Its value as a string, without quotes and escapes. */
  readonly text: string;
  /** It is neither quoted nor a block of text. */
  readonly isPlain: boolean;
  readonly tag?: string;
}

export interface AliasNode extends NodeBase {
  readonly kind: 'alias';
  readonly name: string;
}

export interface ListNode extends NodeBase {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface MapNode extends NodeBase {
  readonly kind: 'map';
  readonly pairs: readonly Pair[];
}

export interface Pair {
  readonly key: YamlNode;
  /** Unset for a key without a colon. */
  readonly value?: YamlNode;
}
