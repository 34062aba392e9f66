import type { Acknowledgement, Finding } from './diagnostics';
import type { Comment } from './parse-yaml';

const DIRECTIVE = /^\s*lakeflow-cdk:?\s+(acknowledge(?:-file)?)(?:\s+([^\s:]*):?(.*))?$/;

/** Hands each comment of a file to the entry that it stands above or beside. */
export class Comments {
  readonly acknowledgements: Acknowledgement[] = [];
  private readonly prose: string[] = [];
  private next = 0;

  constructor(
    private readonly file: string,
    private readonly comments: readonly Comment[],
  ) {}

  /**
   * Takes the comments up to and on `line`, where an entry starts, and returns those that are prose. Entries must be
   * given in the order of the file. `target` is set if the entry is a whole target. With `passOn`, the prose is
   * kept for the next entry.
   */
  take(line: number, lastLine: () => number, target?: string, passOn = false): string | undefined {
    const { prose } = this;
    for (; this.comments[this.next]?.line <= line; this.next++) {
      const comment = this.comments[this.next];
      const match = DIRECTIVE.exec(comment.text);
      // A comment beside a line that starts no entry, such as a closing bracket, belongs to no later entry.
      const stray = comment.trailing && comment.line < line;
      if (!match)
        prose.push(
          ...(comment.text.includes('yaml-language-server:') ? [] : [comment.text.replace(/^ /, '').trimEnd()]),
        );
      else if (match[1] === 'acknowledge-file') this.acknowledge(comment, match, 0, Infinity);
      else if (stray) this.acknowledge(comment, match, comment.line, comment.line);
      else this.acknowledge(comment, match, line, lastLine(), target);
    }
    return prose.length && !passOn ? prose.splice(0).join('\n') : undefined;
  }

  private acknowledge(
    { line }: Comment,
    [, , rule = '', reason = '']: string[],
    first: number,
    last: number,
    target?: string,
  ): void {
    const inside = ({ site }: Finding['origins'][number]): boolean =>
      site.file === this.file && (site.line as number) >= first && (site.line as number) <= last;
    this.acknowledgements.push({
      rule,
      reason: reason.trim(),
      origin: { site: { file: this.file, line }, layer: 'base' },
      covers: (finding, name) => name === target || finding.origins.some(inside),
    });
  }
}
