import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import * as library from 'lakeflow-cdk';
import ts from 'typescript';
import { REPOSITORY } from './support';

const sources = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => path.split(sep).join('/'));

const textOf = (path) => readFileSync(join(REPOSITORY, 'src', path), 'utf8');
const folderOf = (path) => path.split('/')[0];

function specifiersIn(node, found = []) {
  const isCall =
    ts.isCallExpression(node) &&
    (node.expression.text === 'require' || node.expression.kind === ts.SyntaxKind.ImportKeyword);
  const specifier =
    node.moduleSpecifier ?? (isCall ? node.arguments[0] : ts.isImportTypeNode(node) && node.argument.literal);
  if (specifier?.text) found.push(specifier.text);
  ts.forEachChild(node, (child) => void specifiersIn(child, found));
  return found;
}

/** Each import, `require()` and `import()` of the source. One of our own files is named from `src/`. */
const IMPORTS = sources('src').flatMap((from) =>
  specifiersIn(ts.createSourceFile(from, textOf(from), ts.ScriptTarget.Latest)).map((name) => ({
    from,
    to: name.startsWith('.') ? posix.join(dirname(from), name) : name,
    isOurs: name.startsWith('.') && !name.endsWith('package.json'),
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
    constructs: [...below, 'rules'],
    project: [...below, 'analysis', 'rules', 'constructs'],
    import: ['schema', 'model'],
    report: ['model', 'analysis', 'rules'],
    cli: [...below, 'analysis', 'rules', 'constructs', 'project', 'import', 'report'],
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

test('only the edges of the program touch the disk, and only constructs/ knows the constructs library', () => {
  const importers = (...names) => [...new Set(IMPORTS.filter(({ to }) => names.includes(to)).map(({ from }) => from))];
  expect(
    importers('node:fs', 'node:fs/promises')
      .filter((path) => folderOf(path) !== 'cli')
      .sort(),
  ).toEqual(['base/files.ts', 'model/write/output.ts']);
  expect([...new Set(importers('constructs').map(folderOf))]).toEqual(['constructs']);
  expect(sources('src').filter((path) => folderOf(path) === 'rules' && /\bdisk\b.* from '/.test(textOf(path)))).toEqual(
    [],
  );
});

test('no file but the entry point passes imports through', () => {
  expect(sources('src').filter((path) => /^export (?:type )?(?:\*|\{)/m.test(textOf(path)))).toEqual(['index.ts']);
});

test('no declaration that the package ships mentions the type any', () => {
  const withoutText = (path) =>
    readFileSync(join(REPOSITORY, 'lib', path), 'utf8').replace(/\/\*[\s\S]*?\*\/|'[^']*'|"[^"]*"/g, '');
  expect(sources('lib').filter((path) => /\bany\b/.test(withoutText(path)))).toEqual([]);
});
