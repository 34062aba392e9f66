import { groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import {
  type Code,
  type CodeBlock,
  type CodeMember,
  type CodeStatement,
  Constant,
  commentsInside,
  flat,
  library,
  mapParts,
  namesInside,
  subexpressions,
} from './code';
import { phrase } from './names';

/** A value gets a constant if it has at least this many characters, and is written at least this often. */
const WORTH_A_NAME = [
  { length: 100, count: 2 },
  { length: 30, count: 3 },
];

/** A prop's value, with each place that has it. */
interface Repeat {
  readonly member: CodeMember;
  readonly length: number;
  readonly uses: { readonly block: CodeBlock; readonly statement: CodeStatement }[];
}

const isWorthAName = ({ length, uses }: Repeat): boolean =>
  WORTH_A_NAME.some((least) => length >= least.length && uses.length >= least.count);

const membersOf = (code: Code): readonly CodeMember[] =>
  typeof code === 'object' && 'members' in code ? code.members : [];
const isCall = (code: Code): boolean => typeof code === 'object' && 'callee' in code;

/** Text that is the same for members that are written alike, comments aside. Unset for one that cannot have a constant. */
function fingerprints(): (member: CodeMember) => string | undefined {
  let count = 0;
  const spell = memo((constant: Constant) => `${constant.wishes[0]}#${count++}`);
  return memo(({ key, type, value }: CodeMember) => {
    const isBlock = typeof value === 'object' && ('members' in value || 'items' in value || isPerTarget(value));
    return type && isBlock ? `${key} ${flat(type)} ${flat(value, spell)}` : undefined;
  });
}

const isPerTarget = (code: Code): boolean =>
  typeof code === 'object' && 'callee' in code && flat(code.callee, () => '') === 'perTarget';

type IdOf = ReturnType<typeof fingerprints>;

/** The values that are worth a name. What is inside one of `outer` counts once, as it will be written once. */
function findRepeats(
  blocks: readonly CodeBlock[],
  idOf: IdOf,
  outer?: ReadonlyMap<string, Repeat>,
): Map<string, Repeat> {
  const found = new Map<string, Repeat>();
  const visit = (code: Code, use: Repeat['uses'][number]): void => {
    if (!membersOf(code).length) for (const part of subexpressions(code)) visit(part, use);
    for (const member of membersOf(code)) {
      const id = idOf(member);
      const known = id === undefined ? undefined : found.get(id);
      if (known) known.uses.push(use);
      else if (id) found.set(id, { member, length: flat(member.value, ({ wishes }) => wishes[0]).length, uses: [use] });
      if (!(id && known && outer?.has(id))) visit(member.value, use);
    }
  };
  for (const block of blocks) for (const statement of block.statements) visit(statement.code, { block, statement });
  return new Map([...found].filter(([, repeat]) => isWorthAName(repeat)));
}

/** The class that a statement makes. */
const classOf = ({ code }: CodeStatement): string => namesInside(code).find((name) => typeof name === 'string') ?? '';

/** A constant for each value. Where several belong to one prop, each is named after the class or the first that has it. */
function constantsFor(repeats: ReadonlyMap<string, Repeat>): Map<string, Constant> {
  const byProp = groupBy(repeats, ([, { member }]) => member.key);
  const entries = [...byProp].flatMap(([prop, rivals]) => {
    const byClass = groupBy(rivals, ([, { uses }]) => classOf(uses[0].statement));
    return [...byClass].flatMap(([className, group]) =>
      group.map(([id, { uses }]): [string, Constant] => {
        const wishes = [
          ...(rivals.length === 1 ? [prop] : []),
          ...(group.length === 1 ? [phrase(className, prop)] : []),
          ...(uses[0].statement.constant?.wishes.slice(0, 2) ?? []).map((owner) => phrase(owner, prop)),
          `shared ${prop}`,
        ];
        return [id, new Constant(wishes)];
      }),
    );
  });
  return new Map(entries);
}

/** Rewrites blocks in their order, and declares each constant where it is first needed. */
class Sharing {
  /** The declarations that go at the end of the base file. */
  readonly common: CodeBlock[] = [];
  private readonly constants: ReadonlyMap<string, Constant>;
  private readonly declared = new Set<string>();
  /** The block in which each constant is declared. */
  private readonly homes = new Map<Constant, CodeBlock>();
  private above: CodeBlock[] = [];
  private statements: CodeStatement[] = [];

  constructor(
    private readonly repeats: ReadonlyMap<string, Repeat>,
    private readonly idOf: IdOf,
    private readonly baseFile: string,
  ) {
    this.constants = constantsFor(repeats);
  }

  /** A block with constants in place of its repeats, after the blocks that declare them. */
  rewrite(block: CodeBlock): CodeBlock[] {
    [this.above, this.statements] = [[], []];
    for (const statement of block.statements) {
      const code = this.replace(statement.code, block);
      this.statements.push({ ...statement, code });
      if (statement.constant) this.homes.set(statement.constant, block);
    }
    return [...this.above, { ...block, statements: this.statements }];
  }

  private replace(code: Code, block: CodeBlock): Code {
    if (!membersOf(code).length) return mapParts(code, (part) => this.replace(part, block));
    return { members: membersOf(code).map((member) => this.replaceMember(member, block)) };
  }

  private replaceMember(member: CodeMember, block: CodeBlock): CodeMember {
    const id = this.idOf(member) ?? '';
    const [repeat, constant] = [this.repeats.get(id), this.constants.get(id)];
    if (!repeat || !constant) return { ...member, value: this.replace(member.value, block) };
    if (!this.declared.has(id)) this.declare(repeat, constant, block);
    this.declared.add(id);
    // The constant has the comments of the first copy, and any other stays where it was said.
    const kept = new Set(commentsInside(repeat.member.value));
    const comments = [member.comment, ...commentsInside(member.value).filter((comment) => !kept.has(comment))];
    return { ...member, value: constant, comment: comments.filter(Boolean).join('\n') || undefined };
  }

  private declare({ member, uses }: Repeat, constant: Constant, block: CodeBlock): void {
    const type = isCall(member.value) ? { join: [library('Value'), '<', member.type as Code, '>'] } : member.type;
    const statement = { code: this.replace(member.value, block), constant, type };
    const used = namesInside(statement.code).filter((name) => name instanceof Constant);
    const needs = used.map((name) => this.homes.get(name) ?? block);
    const isCommon =
      block.file !== this.baseFile &&
      uses.some((use) => use.block.file !== block.file) &&
      needs.every(({ file }) => file === this.baseFile);
    const home = needs.includes(block)
      ? block
      : { file: isCommon ? this.baseFile : block.file, statements: [statement] };
    this.homes.set(constant, home);
    if (home === block) this.statements.push(statement);
    else (isCommon ? this.common : this.above).push(home);
  }
}

/** The blocks with one constant for each prop's value that repeats. Those of `baseFile` must come first. */
export function withoutRepeats(blocks: readonly CodeBlock[], baseFile: string): CodeBlock[] {
  const idOf = fingerprints();
  const sharing = new Sharing(findRepeats(blocks, idOf, findRepeats(blocks, idOf)), idOf, baseFile);
  const rewritten = blocks.flatMap((block) => sharing.rewrite(block));
  return [
    ...rewritten.filter(({ file }) => file === baseFile),
    ...sharing.common,
    ...rewritten.filter(({ file }) => file !== baseFile),
  ];
}
