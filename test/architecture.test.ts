import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { findCycles } from '../src/base/graph';
import { groupBy } from '../src/base/json';
import { REPOSITORY } from './support';

const sources = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => path.split(sep).join('/'));

const textOf = (path) => readFileSync(join(REPOSITORY, 'src', path), 'utf8');
const folderOf = (path) => path.split('/')[0];
const SYNTAX = new Map(
  sources('src').map((path) => [path, ts.createSourceFile(path, textOf(path), ts.ScriptTarget.Latest)]),
);

/** Each node of a source file for which `pick` gives something. */
function pickFrom(path, pick) {
  const found = [];
  const visit = (node) => {
    found.push(pick(node));
    ts.forEachChild(node, visit);
  };
  visit(SYNTAX.get(path));
  return found.filter(Boolean);
}

function importAt(node) {
  const isCall =
    ts.isCallExpression(node) &&
    (node.expression.text === 'require' || node.expression.kind === ts.SyntaxKind.ImportKeyword);
  const specifier =
    node.moduleSpecifier ?? (isCall ? node.arguments[0] : ts.isImportTypeNode(node) && node.argument.literal);
  const isType = ts.isImportTypeNode(node) || node.importClause?.isTypeOnly || node.isTypeOnly;
  return specifier?.text && { name: specifier.text, isType };
}

/** Each import, `require()` and `import()` of the source. One of our own files is named from `src/`. */
const IMPORTS = sources('src').flatMap((from) =>
  pickFrom(from, importAt).map(({ name, isType }) => ({
    from,
    to: name.startsWith('.') ? posix.join(dirname(from), name) : name,
    isOurs: name.startsWith('.') && !name.endsWith('package.json'),
    isType,
  })),
);

/** The table in docs/architecture.md: for each folder, those that it may import. */
const MAY_IMPORT = Object.fromEntries(
  [...readFileSync(join(REPOSITORY, 'docs/architecture.md'), 'utf8').matchAll(/^\| `(\w+)\/` \|.*\|(.*)\|\r?$/gm)].map(
    ([, folder, cell]) => [folder, [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name)],
  ),
);

test('the docs have the table of imports, with a row for each folder', () => {
  const below = ['schema', 'cron', 'model'];
  expect(MAY_IMPORT).toEqual({
    base: [],
    schema: [],
    cron: [],
    model: ['schema'],
    code: [],
    analysis: [...below, 'code'],
    rules: [...below, 'code', 'analysis'],
    synth: ['schema', 'model', 'rules'],
    constructs: [...below, 'rules', 'synth'],
    project: [...below, 'analysis', 'rules', 'synth', 'constructs'],
    import: ['schema', 'model', 'project'],
    report: ['model', 'analysis', 'rules'],
    workspace: ['model'],
    cli: [...below, 'analysis', 'rules', 'synth', 'project', 'import', 'report', 'workspace'],
  });
  expect([...new Set(sources('src').map(folderOf))].sort()).toEqual([...Object.keys(MAY_IMPORT), 'index.ts'].sort());
});

test('each folder imports only what the table allows', () => {
  const edges = IMPORTS.filter(({ from, isOurs }) => isOurs && from !== 'index.ts');
  expect(edges.length).toBeGreaterThan(500);
  const isAllowed = ({ from, to }) =>
    // The loader hands the whole library to an app.
    to === 'index'
      ? ['project', 'cli'].includes(folderOf(from))
      : ['base', folderOf(from), ...MAY_IMPORT[folderOf(from)]].includes(folderOf(to));
  expect(edges.filter((edge) => !isAllowed(edge))).toEqual([]);
});

test('the folders of constructs/ import only those before them, and patterns only the public API', () => {
  const rank = (path) => ['core', 'jobs', 'resources', 'patterns'].indexOf(path.split('/')[1]);
  const inside = IMPORTS.filter(
    ({ from, to, isOurs }) => isOurs && [from, to].every((path) => folderOf(path) === 'constructs'),
  );
  expect(inside.filter(({ from, to }) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);

  const exported = [...Object.keys(library), ...textOf('index.ts').match(/\w+(?=,| \}| from)/g)];
  for (const path of sources('src').filter((one) => one.startsWith('constructs/patterns/'))) {
    const names = [...textOf(path).matchAll(/^import (?:type )?\{([^}]*)\} from '\.\./gm)].flatMap(([, list]) =>
      list.match(/\b(?!type\b)\w+/g),
    );
    expect(names.filter((name) => !exported.includes(name))).toEqual([]);
    expect(textOf(path)).not.toMatch(/\._\w/);
  }
});

/** Some of the circles that imports make, and none only if there is none. */
function circlesAmong(imports) {
  const byFile = groupBy(imports, ({ from }) => from.replace(/\.tsx?$/, ''));
  const edges = new Map([...byFile].map(([file, own]) => [file, own.map(({ to }) => to)]));
  return findCycles(edges).map((circle) => circle.join(' -> '));
}

test('files do not import each other in a circle, types aside', () => {
  const values = IMPORTS.filter(({ isOurs, isType }) => isOurs && !isType);
  expect(circlesAmong(values)).toEqual([]);
  expect(circlesAmong([...values, { from: 'base/json.ts', to: 'model/origins' }])).toContainEqual(
    expect.stringMatching(/base\/json -> model\/origins/),
  );
});

test('no folder has more than 20 files side by side', () => {
  const files = readdirSync(join(REPOSITORY, 'src'), { recursive: true })
    .map((path) => path.split(sep).join('/'))
    .filter((path) => /\.\w+$/.test(path));
  expect([...groupBy(files, dirname)].filter(([, inside]) => inside.length > 20).map(([name]) => name)).toEqual([]);
});

test("a type's name means one thing", () => {
  const isType = (node) =>
    ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node);
  // Generated names are Databricks' own, and stand in the namespaces `model` and `api`.
  const declared = sources('src')
    .filter((path) => !path.includes('generated/'))
    .flatMap((path) =>
      [...new Set(pickFrom(path, (node) => isType(node) && node.name.text))].map((name) => [name, path]),
    );
  expect(declared.length).toBeGreaterThan(300);
  expect([...groupBy(declared, ([name]) => name).values()].filter((places) => places.length > 1)).toEqual([]);
});

test('only the edges of the program touch the disk, and only synthesis knows the constructs library', () => {
  const importers = (...names) => [...new Set(IMPORTS.filter(({ to }) => names.includes(to)).map(({ from }) => from))];
  expect(
    importers('node:fs', 'node:fs/promises')
      .filter((path) => folderOf(path) !== 'cli')
      .sort(),
  ).toEqual(['base/files.ts', 'base/reads.ts', 'model/write/output.ts', 'workspace/databricks-cli.ts']);
  expect([...new Set(importers('constructs').map(folderOf))].sort()).toEqual(['constructs', 'synth']);
  expect(sources('src').filter((path) => folderOf(path) === 'rules' && /\bdisk\b.* from '/.test(textOf(path)))).toEqual(
    [],
  );
});

test('only preflight reaches a workspace', () => {
  const inside = IMPORTS.filter(({ from, to }) => folderOf(to) === 'workspace' && folderOf(from) !== 'workspace');
  expect([...new Set(inside.map(({ from }) => from))].sort()).toEqual([
    'cli/commands/preflight.ts',
    'cli/workspaces.ts',
  ]);
  expect(IMPORTS.filter(({ to }) => to === 'cli/workspaces').map(({ from }) => from)).toEqual([
    'cli/commands/preflight.ts',
  ]);
  expect(IMPORTS.filter(({ to }) => /^node:(?:https?|http2|net|tls|dgram|dns)/.test(to))).toEqual([]);
});

test('no file but the entry point passes imports through', () => {
  expect(sources('src').filter((path) => /^export (?:type )?(?:\*|\{)/m.test(textOf(path)))).toEqual(['index.ts']);
});

test('no declaration that the package ships mentions the type any', () => {
  const withoutText = (path) =>
    readFileSync(join(REPOSITORY, 'lib', path), 'utf8').replace(/\/\*[\s\S]*?\*\/|'[^']*'|"[^"]*"/g, '');
  expect(sources('lib').filter((path) => /\bany\b/.test(withoutText(path)))).toEqual([]);
});
