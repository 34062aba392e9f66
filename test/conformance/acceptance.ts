import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { foldersUp } from '../../src/base/files';
import { DEPLOYER } from './stub-workspace';

/** What the CLI's own test runner would put into a template. */
const fillIn = (template) =>
  template.replace(/\$([A-Z][A-Z\d_]+)|\$\{([A-Z][A-Z\d_]+)\}/g, (_, bare, braced) => {
    const name = bare ?? braced;
    if (name.includes('SPARK_VERSION')) return '16.4.x-scala2.12';
    return name === 'CURRENT_USER_NAME' ? DEPLOYER : name.toLowerCase().replaceAll('_', '');
  });

/** The bundles of the CLI's acceptance suite, copied from a checkout into `scratch`. None of their scripts is run. */
export function acceptanceBundles(checkout, scratch) {
  cpSync(join(checkout, 'acceptance/bundle'), scratch, { recursive: true });
  const paths = () => readdirSync(scratch, { recursive: true }).sort();
  for (const template of paths().filter((path) => /\.ya?ml\.tmpl$/.test(path))) {
    const file = join(scratch, template.replace(/\.tmpl$/, ''));
    if (!existsSync(file)) writeFileSync(file, fillIn(readFileSync(join(scratch, template), 'utf8')));
  }
  return paths()
    .filter((path) => basename(path) === 'databricks.yml')
    .map((path) => {
      const root = dirname(join(scratch, path));
      const test = foldersUp(root).find((folder) => folder.startsWith(scratch) && existsSync(join(folder, 'script')));
      return { name: dirname(path), root, top: test ?? root };
    });
}
