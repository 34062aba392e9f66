import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isPair, parseDocument, visit } from 'yaml';
import { asMap } from '../../src/base/json';
import { readYaml } from '../../src/model/read/read-yaml';

const SIGN_IN =
  /^(?:host|profile|auth_type|(?:client|account|workspace)_id|(?:azure|google)_\w+|metadata_service_url)$/;
const SIGN_IN_SWITCH = /^(?:azure_use_msi|experimental_is_unified_host)$/;
const RUNS_CODE = /^(?:scripts|python|pydabs)$/;

/** What stands in for the value of a setting, if anything has to. */
function standIn(name, { deploying, keepFloor }) {
  if (SIGN_IN_SWITCH.test(name)) return 'false';
  if (SIGN_IN.test(name) || (name === 'databricks_cli_version' && !keepFloor)) return '""';
  if (deploying && name === 'engine') return '"direct"';
  return RUNS_CODE.test(name) || (deploying && name === 'artifacts') ? '{}' : undefined;
}

/** Whether a place is among the resources or variables of the bundle or a target, where a name means something else. */
const isUsersOwn = (names) =>
  /^(?:resources|variables)$/.test(names[/^(?:targets|environments)$/.test(names[0]) ? 2 : 0]);

const HIDING = /^[^#\n]*(?:<<|(?:workspace|experimental|artifacts)["']?\s*:\s*\*)/m;

const STILL_SET = /\b(?:host|profile|python|pydabs|scripts|build)["']?\s*:\s*(?!""|\{\})\S/;

function valueIn(text) {
  try {
    return readYaml(text, '').value;
  } catch {
    return undefined;
  }
}

/** The settings that still need a stand-in once aliases are followed, as the CLI's reader follows them. */
function leftIn(text, options) {
  const root = valueIn(text);
  // The CLI may yet read the start of a file that we refuse.
  if (root === undefined) return HIDING.test(text) && STILL_SET.test(text) ? ['an alias'] : [];
  const blocks = [root, ...Object.values(asMap(root?.targets)), ...Object.values(asMap(root?.environments))];
  return blocks
    .flatMap((block) => [block, block?.workspace, block?.experimental])
    .flatMap((block) => Object.entries(asMap(block)))
    .filter(([name, value]) => standIn(name, options) && (value === true || Object.keys(value ?? {}).length > 0))
    .map(([name]) => name);
}

/**
 * A bundle file with nothing left that would send the CLI to another host or make it run the bundle's code, and without
 * its version floor. Only those values are replaced, since the rest of the text is what is being tested. Throws if that is not enough.
 */
export function harmless(text, options = {}) {
  const edits = [];
  visit(parseDocument(text, { uniqueKeys: false }), {
    Pair(_, { key, value }, above) {
      const names = above.filter(isPair).map((pair) => String(pair.key));
      if (isUsersOwn(names)) return visit.SKIP;
      const replacement = standIn(String(key), options);
      if (!replacement || !value?.range || value.range[0] === value.range[1]) return;
      const [start, end] = value.range;
      edits.unshift([start, start + text.slice(start, end).trimEnd().length, replacement]);
      return visit.SKIP;
    },
  });
  const changed = edits.reduce((result, [start, end, put]) => result.slice(0, start) + put + result.slice(end), text);
  const left = leftIn(changed, options);
  if (left.length) throw new Error(`the CLI is not run on this bundle, since ${left} cannot be taken out of it`);
  return changed;
}

export const isBundleFile = (name) => /\.(?:ya?ml|json)$/.test(name);

/** Copies a folder of bundles, and makes each YAML and JSON file of the copy harmless. */
export function copyHarmless(from, to, options) {
  const filter = (path) => !['node_modules', '.git', '.databricks'].includes(basename(path));
  cpSync(from, to, { recursive: true, dereference: true, filter });
  for (const entry of readdirSync(to, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !isBundleFile(entry.name)) continue;
    const file = join(entry.parentPath, entry.name);
    const text = readFileSync(file, 'utf8');
    const changed = harmless(text, options);
    if (changed !== text) writeFileSync(file, changed);
  }
}
