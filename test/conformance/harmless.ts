import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isPair, parseDocument, visit } from 'yaml';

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

/**
 * A bundle file with nothing left that would send the CLI to another host or make it run the bundle's code, and without
 * its version floor. Only those values are replaced, since the rest of the text is what is being tested.
 */
export function harmless(text, options = {}) {
  const edits = [];
  visit(parseDocument(text, { uniqueKeys: false }), {
    Pair(_, { key, value }, above) {
      if (above.some((node) => isPair(node) && /^(?:resources|variables)$/.test(node.key))) return visit.SKIP;
      const replacement = standIn(String(key), options);
      if (!replacement || !value?.range || value.range[0] === value.range[1]) return;
      const [start, end] = value.range;
      edits.unshift([start, start + text.slice(start, end).trimEnd().length, replacement]);
      return visit.SKIP;
    },
  });
  return edits.reduce((result, [start, end, put]) => result.slice(0, start) + put + result.slice(end), text);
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
