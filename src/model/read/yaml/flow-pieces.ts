import { LIMITS } from '../../limits';
import { plainEndInFlow, quotedScalar } from './inline-scalars';
import { afterBlanks, find, lineEnd, Refusal, type ScalarText, type Source } from './source';

/** A lexeme of a list in brackets or a mapping in braces. */
export interface Piece extends ScalarText {
  readonly kind: 'gap' | 'comment' | 'indicator' | 'name' | 'quoted' | 'plain';
  readonly start: number;
}

function pieceAt(source: Source, start: number): Piece {
  const { text } = source;
  const first = text[start];
  if (first === '\n') return { kind: 'gap', start, end: start + 1 };
  if (first === ' ' || first === '\t') return { kind: 'gap', start, end: afterBlanks(text, start) };
  if (first === '#') return { kind: 'comment', start, end: lineEnd(text, start) };
  if (first === '"' || first === "'") return { kind: 'quoted', start, ...quotedScalar(source, start) };
  if (first === '&' || first === '*') return { kind: 'name', start, end: find(text, /[ \t\n,\]}]/g, start) };
  if (first === '!') return { kind: 'name', start, end: find(text, /[ \t\n]/g, start) };
  if ('[]{},?:'.includes(first)) return { kind: 'indicator', start, end: start + 1 };
  return { kind: 'plain', start, end: plainEndInFlow(text, start) };
}

function piecesFrom(source: Source, start: number): Piece[] {
  const { text } = source;
  const pieces: Piece[] = [];
  let depth = 0;
  for (let offset = start; offset < text.length; ) {
    const piece = pieceAt(source, offset);
    if (text[offset - 1] === '\n' && /^(?:---|\.\.\.)(?![^ \t\n])/.test(text.slice(offset, offset + 4))) break;
    pieces.push(piece);
    if ('[{'.includes(text[offset])) depth++;
    if (']}'.includes(text[offset])) depth--;
    // What nests too deep is reported by the caller, closed or not.
    if (depth === 0 || depth > 2 * LIMITS.nesting) return pieces;
    offset = piece.end;
  }
  throw new Refusal(
    start,
    `the ${text[start]} that opens here is never closed`,
    `add the ${text[start] === '[' ? ']' : '}'}, or put the value in quotes if it is text`,
  );
}

/** What is wrong with `piece` after `previous`, where the package would let it pass or not name the cause. */
function refusalOf(text: string, piece: Piece, previous: Piece): Refusal | undefined {
  const first = text[piece.start];
  const startsEntry = '[{,'.includes(text[previous.start]);
  const unquoted = (what: string): Refusal =>
    new Refusal(piece.start, `the CLI cannot read ${what} inside brackets or braces`, 'put the value in quotes');
  if (first === '?' && !startsEntry) return unquoted('an unquoted ?');
  if (first === ':' && (startsEntry || text[previous.start] === ':')) return unquoted('a value that starts with :');
  if (first === '-' && /[ \t\n]/.test(text[piece.start + 1])) return unquoted('a - before a space');
  if ('[{'.includes(first) && previous.kind === 'plain')
    return unquoted(text.startsWith('${', piece.start - 1) ? 'an unquoted ${...}' : `an unquoted ${first}`);
  return undefined;
}

/** The lexemes of the list or mapping that opens at `start`. For the CLI, its lines need no indentation. */
export function flowPieces(source: Source, start: number): Piece[] {
  const pieces = piecesFrom(source, start);
  let [previous] = pieces;
  for (const piece of pieces) {
    if (piece.kind === 'gap' || piece.kind === 'comment') continue;
    const refusal = refusalOf(source.text, piece, previous);
    if (refusal) throw refusal;
    previous = piece;
  }
  return pieces;
}
