import { dirname, join } from 'node:path';
import ts from 'typescript';
import type { Api } from './api';
import { Compatibility } from './compatible';
import { compile, type Declarations } from './compiler';

/** A released type, and the types (several, for overloads) of which one has to do its job today. */
export interface Question {
  readonly released: string;
  readonly today: readonly string[];
  /** Whether users only ever write it, so that it may widen. */
  readonly isInput: boolean;
}

/**
 * Asks the compiler about each question. Names mean today's types on both sides, so a change to a named type is
 * reported where it is declared, and not at each use.
 */
export function stillFit(questions: readonly Question[], api: Api, { entry, edits }: Declarations): boolean[] {
  if (!questions.length) return [];
  const path = join(dirname(entry), 'probe.ts');
  const { program, file } = compile({ entry: path, edits: { ...edits, [path]: probeText(questions, api) } });
  const checker = program.getTypeChecker();
  const compatibility = new Compatibility(checker);
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  return file.statements.filter(ts.isTypeAliasDeclaration).map((alias, index) => {
    // A name that does not resolve would be `any`, which fits everything.
    if (errors.some(({ start = 0 }) => alias.pos <= start && start < alias.end)) return false;
    const [released, ...today] = (alias.type as ts.TupleTypeNode).elements.map(checker.getTypeFromTypeNode);
    const test = questions[index].isInput ? 'accepts' : 'behavesAs';
    return today.some((one) => compatibility[test](released, one));
  });
}

function probeText(questions: readonly Question[], api: Api): string {
  const names = new Set([...api.keys()].map((name) => name.split('.')[0]));
  return [
    "import type { Construct, IConstruct } from 'constructs';",
    `import type { ${[...names].join(', ')} } from './index';`,
    ...questions.map(({ released, today }, index) => `type _${index}<T1, T2, T3> = [${[released, ...today]}];`),
  ].join('\n');
}
