import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatApi, parseApi } from '../../scripts/release/api';
import { breakingChanges } from '../../scripts/release/compare-api';
import { compile, type Declarations, declarationsOf } from '../../scripts/release/compiler';
import { readApi } from '../../scripts/release/read-api';
import { REPOSITORY } from '../support';

const record = (declarations: Declarations) => parseApi(formatApi(readApi(declarations)));

test('a schema that loses a class, a prop or an enum value is refused, and what it gains is not', () => {
  const today = declarationsOf(REPOSITORY);
  const generated = compile(today)
    .program.getSourceFiles()
    .map(({ fileName }) => join(fileName))
    .filter((path) => path.startsWith(join(REPOSITORY, 'lib')) && path.includes('generated'));
  const doctored = (text: string): string =>
    text
      .replace('export declare class SparkJarTask ', 'declare class SparkJarTask ')
      .replace(/(interface NotebookTask(?:Props)? .*?)(?:readonly )?warehouse(?:Id|_id)\?:.*?;/s, '$1')
      .replace(/(type PauseStatus = ).*?;/, "$1'PAUSED' | 'SNOOZED';")
      .replace('interface Job {', '$& novel?: string;')
      .concat('\nexport {};');
  const edits = Object.fromEntries(generated.map((path) => [path, doctored(readFileSync(path, 'utf8'))]));

  expect(breakingChanges(record(today), { ...today, edits }).sort()).toEqual([
    'NotebookTaskProps.warehouseId was removed',
    'SparkJarTask is no longer exported',
    'api.NotebookTask.warehouseId was removed',
    "api.PauseStatus was 'PAUSED' | 'UNPAUSED', and is now 'PAUSED' | 'SNOOZED'",
    'model.NotebookTask.warehouse_id was removed',
    "model.PauseStatus was 'PAUSED' | 'UNPAUSED', and is now 'PAUSED' | 'SNOOZED'",
  ]);
});

// A declaration, what it becomes, and what the guard says. `X` stands for a name of the case's own.
const BREAKING = [
  ['interface XProps { a?: 1 }', 'interface XProps { a: 1 }', 'XProps.a is now required'],
  ['interface XProps {}', 'interface XProps { a: 1 }', 'XProps.a is new and required'],
  ['interface XProps { a: string }', "interface XProps { a: 'b' }", "XProps.a was string, and is now 'b'"],
  ['interface XProps { a?: 1 | null }', 'interface XProps { a?: 1 }', 'XProps.a was 1 | null, and is now 1'],
  ['interface XProps { a: Box<Wide[]> }', 'interface XProps { a: Box<Narrow[]> }', 'XProps.a was Box<Wide[]>'],
  ['interface XProps { a: Wide }', "interface XProps { a: Omit<Wide, 'b'> }", 'XProps.a was Wide'],
  ['interface XProps extends Wide {}', 'interface XProps extends Narrow {}', 'XProps.b was removed'],
  ['interface X { a: 1 }', 'interface X { a?: 1 }', 'X.a may now be missing'],
  ['interface X { a: string }', 'interface X { a: string | null }', 'X.a was string, and is now string | null'],
  ['interface X<T = 1> { a: T }', 'interface X<T extends number = 1> { a: T }', 'X: <T1> was unknown'],
  ['class X { static of(): X }', 'class X {}', 'X: static of was removed'],
  ['class X { a(): void }', 'class X { private a }', 'X.a was removed'],
  ['class X {}', 'abstract class X {}', 'X.constructor was removed'],
  ['class X {}', 'interface X {}', 'X was a class, and is now a type'],
  ['class X extends Base {}', 'class X {}', 'X: extends Base was removed'],
  ['class X { constructor(a?: Wide) }', 'class X { constructor(a: Wide) }', 'X.constructor was (a?: Wide'],
  ['function X(a: 1, b?: 2): void', 'function X(a: 1): void', 'X was (a: 1, b?: 2'],
  ['function X(a: Wide): void', 'function X(a: Narrow): void', 'X was (a: Wide) => void'],
  ['function X(...a: string[]): void', "function X(...a: 'b'[]): void", 'X was (...a: string[])'],
  ['function X(): Wide', 'function X(): Narrow', 'X was () => Wide, and is now () => Narrow'],
  ['function X<T>(a: T): T', 'function X<T extends string>(a: T): T', 'X was <T>(a: T) => T'],
  ['function X(a: 1): 1; export function X(a: 2): 2', 'function X(a: 1): 1', 'X was (a: 2) => 2'],
  ['const X: { a: { b: 1; c: 1 } }', 'const X: { a: { b: 1 } }', 'X.a.c was removed'],
  ['type X = XPart[]; type XPart = 1 | 2', 'type X = XPart[]; type XPart = 1', 'X was (1 | 2)[]'],
];

const HARMLESS = [
  ['interface XProps {}', 'interface XProps { a?: 1 }; export class XMore {}'],
  ['interface XProps { a: 1 }', 'interface XProps { a?: 1 | 2 }'],
  ['interface XProps { a: Box<Narrow[]> }', 'interface XProps { a: Box<Wide[]> }'],
  ['interface XProps { a?: 1; b?: 1 }', 'type XProps = Wide'],
  ['type XProps = Record<string, never>', 'interface XProps { a?: 1 }'],
  ["type X = 'a' | 'b'", "type X = 'c' | 'b' | 'a'"],
  ["interface X { a: 'b' | 'c' }", "interface X { a: 'b' | 'c' | 'd' }"],
  ['interface X<T> { a: T }', 'interface X<Item, More = 1> { a: Item; b?: More }'],
  ['interface X { a: XOld<1> }; type XOld<T> = T[] | 2', 'interface X { a: XNew<1> }; type XNew<T> = T[] | 2'],
  ['class X { a(): void }', 'class X extends Base { a(b?: 1): X; c: 1; static d(): void }'],
  ['function X(a: 1): void', 'function X(renamed: 1 | 2, b?: 1): void'],
  ['function X<T>(a: T): T', 'function X<U>(b: U, c?: 1): U'],
  ['const X: { a: { b: 1 } }', 'const X: { a: { b: 1; c: 1 } }'],
];

const SHARED = `export interface Wide { a?: 1; b?: 1 }
export interface Narrow { a?: 1 }
export type Box<T> = T | { readonly inner: Box<T> };
export class Base {}
export {};`;

const named = (text: string, index: number): string => text.replace(/\bX/g, `Case${index}_`);

/** A package with one side of every case, declared in `file`. */
function packageOf(cases: string[][], side: 0 | 1, file: string): Declarations {
  const path = (name: string): string => join(__dirname, `${name}.d.ts`);
  const text = [SHARED, ...cases.map((one, index) => `export ${named(one[side], index)};`)].join('\n');
  return { entry: path('index'), edits: { [path('index')]: `export * from './${file}';`, [path(file)]: text } };
}

const changesIn = (cases: string[][]): string[] =>
  breakingChanges(record(packageOf(cases, 0, 'before')), packageOf(cases, 1, 'after'));

describe('a breaking change is named', () => {
  let changes: string[];
  beforeAll(() => {
    changes = changesIn(BREAKING);
  });

  test.each(BREAKING.map((one, index) => [...one, index]))('%s becomes %s', (_before, _after, message, index) => {
    expect(changes).toContainEqual(expect.stringContaining(named(message, index)));
  });
});

test('additions, widenings, and moves to another file pass', () => {
  expect(changesIn(HARMLESS)).toEqual([]);
});
