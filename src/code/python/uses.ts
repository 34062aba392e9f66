import { childrenOf, itemsOf, type SyntaxNode } from './syntax';
import { argumentsOf, type CallArguments, valueIn, type WrittenValue } from './values';

/** Where in a program something stands. */
export interface Position {
  readonly line: number;
  /** The innermost function around it. */
  readonly within?: string;
  /** Within that function, or at the top, a condition or a `try` may keep it from running or from failing. */
  readonly isGuarded: boolean;
  /** It is below `if __name__ == "__main__"`. */
  readonly isInMain: boolean;
}

/** One appearance of a name, or of an attribute. */
export interface NameUse extends Position {
  /** The expression up to and with the name, without spaces: `dbutils.widgets.get`. */
  readonly path: string;
  /** `owner` is followed by a dot, `bound` is given a value, and `value` is any other use. */
  readonly role: 'call' | 'owner' | 'bound' | 'defined' | 'imported' | 'returned' | 'keyword' | 'value';
  /** Set for a call. */
  readonly given?: CallArguments;
  /** The attribute after it, for an owner. */
  readonly member?: string;
  /** What is in the square brackets after it. */
  readonly index?: WrittenValue;
  /** The variable that a call's result goes to. */
  readonly assignedTo?: string;
  /** The value of a plain assignment to it. */
  readonly assigned?: WrittenValue;
  /** The function or method whose first argument it is, or is filled into. */
  readonly passedTo?: string;
  /** The end of what comes before it, if it is filled into an f-string. */
  readonly before?: string;
  /** It is, or starts, a decorator. */
  readonly isDecorator: boolean;
  /** Set where a function is defined. */
  readonly definition?: {
    readonly required: readonly string[];
    readonly decorators: readonly string[];
    readonly ofClass?: string;
  };
}

const CONDITIONAL = ['ConditionalExpression', 'LambdaExpression', 'MatchStatement', 'WhileStatement'];

const textOf = (node: SyntaxNode | null | undefined, code: string): string =>
  node ? code.slice(node.from, node.to) : '';

const isMainTest = (statement: SyntaxNode, code: string): boolean =>
  /^if\s+__name__\s*==\s*["']__main__["']\s*:/.test(code.slice(statement.from, statement.from + 60));

/** Whether a `try` has a handler that lets the program go on. */
function catches(statement: SyntaxNode, code: string): boolean {
  const isHandler = (body: SyntaxNode): boolean => !['try', 'else', 'finally'].includes(body.prevSibling?.name ?? '');
  const fails = (body: SyntaxNode): boolean =>
    /^(?:raise\b|sys\.exit\([1-9])/.test(textOf(childrenOf(body).at(-1), code));
  return statement.getChildren('Body').some((body) => isHandler(body) && !fails(body));
}

/** How far back in a function an early `return` is looked for. */
const LOOK_BACK = 5000;
const PROBE = /\bif\b.{0,200}(?:serverless|connect|classic|getAll|argv|environ|getenv|hasattr)/i;

/** Whether a function may have returned by then, after a test of where it runs or of what it was given. */
function mayHaveLeft(body: SyntaxNode, node: SyntaxNode, code: string): boolean {
  const before = code.slice(Math.max(body.from, node.from - LOOK_BACK), node.from);
  const probe = before.includes('return') ? before.search(PROBE) : -1;
  return probe >= 0 && /\breturn\b.*\n/.test(before.slice(probe));
}

function guards(parent: SyntaxNode, child: SyntaxNode, code: string): boolean {
  if (parent.name === 'TryStatement') return child.from > (parent.getChild('Body')?.from ?? 0) || catches(parent, code);
  if (parent.name === 'IfStatement') return child.prevSibling?.name !== 'if';
  if (parent.name === 'WithStatement') return code.slice(parent.from, parent.from + 40).includes('suppress');
  if (parent.name === 'BinaryExpression') return ['and', 'or'].includes(child.prevSibling?.name ?? '');
  return CONDITIONAL.includes(parent.name);
}

/** Where a node of a statement stands. */
export function positionOf(node: SyntaxNode, code: string, line: number): Position {
  let [isGuarded, isInMain] = [false, false];
  for (let child = node, parent = node.parent; parent; child = parent, parent = parent.parent) {
    if (parent.name === 'FunctionDefinition' && child.name === 'Body')
      return {
        line,
        isGuarded: isGuarded || mayHaveLeft(child, node, code),
        isInMain,
        within: textOf(parent.getChild('VariableName'), code),
      };
    if (parent.name === 'IfStatement' && isMainTest(parent, code)) isInMain = true;
    else isGuarded ||= guards(parent, child, code);
  }
  return { line, isGuarded, isInMain };
}

function definitionOf(definition: SyntaxNode, code: string): NameUse['definition'] {
  const list = definition.getChild('ParamList');
  const owner = definition.parent?.parent;
  const required = (list ? itemsOf(list) : []).filter(
    (item) => item[0].name === 'VariableName' && !item.some(({ name }) => name === 'AssignOp'),
  );
  return {
    ofClass: owner?.name === 'ClassDefinition' ? textOf(owner.getChild('VariableName'), code) : undefined,
    required: required.map(([name]) => textOf(name, code)),
    decorators: (definition.parent?.getChildren('Decorator') ?? []).map((one) => textOf(one, code).slice(1)),
  };
}

type Details = Omit<NameUse, keyof Position | 'path' | 'isDecorator'>;

function inAssignment(expression: SyntaxNode, statement: SyntaxNode, code: string): Details {
  const parts = childrenOf(statement).filter(({ name }) => name !== 'TypeDef');
  const last = parts.findLast(({ name }) => name === 'AssignOp');
  if (last && expression.from > last.from) return { role: 'value' };
  return { role: 'bound', assigned: last && parts.length === 3 ? valueIn(parts[2], code) : undefined };
}

function inCall(list: SyntaxNode, code: string): Details {
  const statement = list.parent?.parent;
  const assignedTo = statement?.name === 'AssignStatement' ? textOf(statement.firstChild, code) : undefined;
  return { role: 'call', given: argumentsOf(list, code), assignedTo };
}

function asArgument(expression: SyntaxNode, code: string): Pick<NameUse, 'passedTo' | 'before'> {
  const text = expression.parent?.name === 'FormatReplacement' ? expression.parent.parent : undefined;
  const { parent: list, prevSibling: previous } = text ?? expression;
  const callee = list?.name === 'ArgList' && previous?.name === '(' ? list.prevSibling : undefined;
  return {
    passedTo: callee ? textOf(callee.lastChild ?? callee, code) : undefined,
    before: text ? code.slice(Math.max(text.from, expression.from - 100), expression.from) : undefined,
  };
}

/** What is done with an expression, going by what is around it. */
function detailsOf(expression: SyntaxNode, code: string): Details {
  const { parent, nextSibling: next, prevSibling: previous } = expression;
  const around = parent?.name ?? '';
  if (around === 'ImportStatement') return { role: 'imported' };
  if (parent && around === 'FunctionDefinition') return { role: 'defined', definition: definitionOf(parent, code) };
  if (around === 'ClassDefinition') return { role: 'defined' };
  if (next?.name === 'ArgList') return inCall(next, code);
  if (next?.name === '.') return { role: 'owner', member: textOf(next.nextSibling, code) };
  if (next?.name === 'Subscript') return { role: 'value', index: valueIn(itemsOf(next)[0]?.at(-1) ?? next, code) };
  if (parent && around === 'AssignStatement') return inAssignment(expression, parent, code);
  if (around === 'ArgList' && next?.name === 'AssignOp') return { role: 'keyword' };
  if (around === 'ReturnStatement') return { role: 'returned' };
  const isBound =
    (around === 'ParamList' && previous?.name !== 'AssignOp') ||
    ['as', 'for'].includes(previous?.name ?? '') ||
    ['UpdateOp', 'AssignOp'].includes(next?.name ?? '') ||
    (previous?.name === ',' && /For|Comprehension/.test(around)) ||
    (/Tuple|Array/.test(around) && ['AssignOp', 'in'].includes(parent?.nextSibling?.name ?? ''));
  return isBound ? { role: 'bound' } : { role: 'value', ...asArgument(expression, code) };
}

/** What a `VariableName` or `PropertyName` of a statement is used for. */
export function useOf(name: SyntaxNode, code: string, line: number): NameUse {
  const expression = name.name === 'PropertyName' && name.parent ? name.parent : name;
  // The grammar does not nest the names of a decorator.
  const decorator = name.parent?.name === 'Decorator' ? name.parent : undefined;
  return {
    ...positionOf(name, code, line),
    ...detailsOf(expression, code),
    path: code.slice(decorator ? decorator.from + 1 : expression.from, name.to).replace(/[\s\\]+/g, ''),
    isDecorator: decorator !== undefined,
  };
}
