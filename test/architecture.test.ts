import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { REPOSITORY } from './support';

const MAY_IMPORT = {
  base: [],
  schema: [],
  cron: [],
  model: ['schema'],
  analysis: ['model', 'cron', 'schema'],
  rules: ['analysis', 'model', 'cron', 'schema'],
  constructs: ['rules', 'model', 'cron', 'schema'],
  import: ['model', 'schema'],
};

const sources = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true }).filter((path) => path.endsWith('.ts'));

test('each folder imports only what docs/architecture.md allows', () => {
  const edges = sources('src').flatMap((path) =>
    [
      ...readFileSync(join(REPOSITORY, 'src', path), 'utf8').matchAll(/^(?:import|export|\}) .*?from '(\.[^']*)';$/gm),
    ].map(([, specifier]) => ({
      path,
      from: path.split(sep)[0],
      to: relative('.', join(dirname(path), specifier)).split(sep)[0],
    })),
  );
  expect(edges.length).toBeGreaterThan(300);
  expect(edges.filter(({ from, to }) => MAY_IMPORT[from] && ![from, 'base', ...MAY_IMPORT[from]].includes(to))).toEqual(
    [],
  );
});

test('no declaration that the package ships mentions the type any', () => {
  const withoutText = (path) =>
    readFileSync(join(REPOSITORY, 'lib', path), 'utf8').replace(/\/\*[\s\S]*?\*\/|'[^']*'|"[^"]*"/g, '');
  expect(sources('lib').filter((path) => /\bany\b/.test(withoutText(path)))).toEqual([]);
});
