import type { Site } from '../../../base/site';
import type { Origin } from '../../origins';
import type { Span } from './text';

/** What a YAML file has at some site, beyond the value. */
export interface Syntax {
  /** The unquoted text of a scalar that did not load as a string. */
  readonly text?: string;
  /** The CLI loads the scalar as a time, though its value here is its text. */
  readonly timestamp?: boolean;
  /** The CLI loads the scalar as a float, even if it is whole, as `1000000.0` and `1e3` are. */
  readonly float?: boolean;
  /** The value is an anchor or holds nothing but anchors, so its key may be made up. */
  readonly anchors?: boolean;
  /** The comments above and beside it. */
  readonly comment?: string;
}

/** A site in a YAML file. */
export class YamlSite implements Site {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;

  constructor(
    readonly file: string,
    { line, column, endLine, endColumn }: Span,
    readonly syntax: Syntax,
  ) {
    this.line = line;
    this.column = column;
    this.endLine = endLine;
    this.endColumn = endColumn;
  }
}

/** How a value was written in YAML. It is empty for one from an app. */
export function syntaxAt(origin: Origin | undefined): Syntax {
  return origin?.site instanceof YamlSite ? origin.site.syntax : {};
}
