// The reference cases on which a released version passed a gate wrongly. Each is run as its first lines say.
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, folder } from '../support';
import { DATA, list, withData } from './data';

const COMMIT =
  'git init -q && git add -A && git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm one';
const GATE = 'cdk diff before after --fail-on-danger';
/** Permissions do not stop root, so it gives up that power. */
const UNPRIVILEGED = process.getuid?.() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search' : '';

/** For each case: a shell command, its exit status, and what its output must match and must not. */
const CASES = {
  'allow-covers-every-type': [`${GATE} --allow deleted:orders`, 2, /deleted:jobs\.orders/],
  'app-rule-replaces-house-rule': ['cdk validate', 1, /another rule with the id 'owner-tag'/],
  'app-with-another-name': [
    "(cd ads && cdk synth) && (cd sales && cdk synth app.ts) && sed -i 's/sales_loa[d]/other/' sales/app.ts && cdk synth --check",
    1,
    /sales\/databricks\.yml is stale/,
  ],
  'backslash-in-include': ['cdk validate --strict', 1, /invalid-include/],
  'batched-write-unseen': [`${GATE} --allow deleted:load`, 1, /shop\.raw\.orders loses its last writer/],
  'broken-earlier-side': [
    `${COMMIT} && sed -i '$s/$/}/' databricks.yml && cdk diff --git HEAD`,
    1,
    /the revision 'HEAD' cannot be read/,
  ],
  'check-with-two-parameters': ['cdk validate', 1, /no owner/],
  'diff-prints-passed-secret': [
    'BUNDLE_VAR_db_password=madeUpValue123 cdk diff before after --format markdown',
    0,
    /password/,
    /madeUp/,
  ],
  'env-leaks-between-apps': ['cdk synth && cat sales/databricks.yml', 0, /sales\.example\.com/, /ads\.example\.com/],
  'foreign-reference-read-later': ['cdk validate', 1, /error foreign-reference/],
  'generated-file-under-two-names': [
    'mkdir gen && ln -s gen link && FOLDER=gen cdk synth && FOLDER=link cdk synth && cat link/load.py',
    0,
    /print\(1\)/,
  ],
  'generated-include-stays': [
    'JOBS=keep,old cdk synth && rm databricks.yml && cdk synth',
    1,
    /resources\/old\.yml has the marker/,
  ],
  'inner-configuration-drops-house-rules': [
    'git init -q && ! cdk validate --changed team/databricks.yml && cdk validate team',
    1,
    /error owner-tag.*error owner-tag/s,
  ],
  'job-stops-without-danger': [
    GATE,
    1,
    /^(?=.*danger .*skipped)(?=.*danger .*disabled)(?=.*danger .*expired)(?=.*loses its last writer).*4 dangerous/s,
  ],
  'library-write-unseen': ['cdk impact shop.raw.orders', 0, /chdir.*thread/s, /No task is unknown/],
  'logged-reference': ['cdk validate --strict', 0, /^using /, /foreign-reference/],
  'misspelt-check': ['cdk validate --strict', 1, /'checkTasks' of the rule 'house-limits' is no check/],
  'moved-and-renamed-bundle': [
    `${COMMIT} && git mv old new && cd new && sed -i 's/name: shop/name: store/; / gone:/d' databricks.yml && cdk diff --git HEAD --fail-on-danger`,
    1,
    /has left the project/,
  ],
  'nested-bundle-skipped': [
    `${COMMIT} && sed -i '/ old:/d' ads/databricks.yml && ! cdk diff --git HEAD --fail-on-danger && cdk validate --strict`,
    1,
    /old will be deleted.*invalid-cron/s,
  ],
  'notebook-not-utf8': ['cdk impact load', 0, /UTF-8/, /not among/],
  'other-workspace-is-no-danger': [GATE, 1, /danger {2}prod.*danger {2}unified/s],
  'package-state-leaks-between-apps': [
    'mkdir -p node_modules/@shop && cp -r slots node_modules/@shop/ && cdk synth && cd sales && cdk synth --check && cat databricks.yml',
    0,
    /0 0 1 \* \* \?/,
  ],
  'python-resources-removed': [GATE, 1, /1 dangerous/],
  'recreation-is-no-danger': [GATE, 1, /7 dangerous/],
  'same-place-false-danger': [GATE, 0, /change/, /danger/],
  'sarif-braces': ['cdk validate --format sarif | cat', 0, /\{\{\{\{job\.runid\}\}\}\}/],
  'secrets-in-report': [
    'cdk report --out report.html && ! grep -oE "ZZ[0-9]{2}|91827364|55667788" report.html',
    0,
    /^warning: the page has no value for envs and sf_conn,.*\nwrote report\.html/,
  ],
  'sparse-checkout': [
    `${COMMIT} && git sparse-checkout set teams/ads && cdk diff --git HEAD --fail-on-danger`,
    0,
    /no changes/,
  ],
  'synth-replaces-another-bundle': [
    'cdk synth bundle.ts && cdk synth teams/ads && cdk synth --check && cat databricks.yml',
    0,
    /wrote teams\/ads\/databricks\.yml\nup to date.*name: shop/s,
  ],
  'two-apps-one-bundle': ['cdk synth', 1, /both give a bundle with the outdir out/],
  'two-rules-with-one-id': ['cdk validate', 1, /another rule with the id 'needs-tag'/],
  'unreadable-folder': [
    `chmod 000 resources; ${UNPRIVILEGED} "$NODE" "$BIN" validate --strict; status=$?; chmod 700 resources; exit $status`,
    1,
    /the folder resources cannot be read/,
  ],
};

withData('the gates', () => {
  test('every case is run', () => {
    expect(Object.keys(CASES)).toEqual(list('gates'));
  });

  test.each(Object.entries(CASES))('%s', (name, [command, expected, wanted, unwanted = /^$/]) => {
    const cwd = folder();
    cpSync(join(DATA, 'gates', name), cwd, { recursive: true });
    const script = `exec 2>&1; chmod -R u+w .; cdk() { "$NODE" "$BIN" "$@"; }; ${command}`;
    const env = { ...process.env, NODE: process.execPath, BIN };
    const { status, stdout } = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: expected, stdout: expect.stringMatching(wanted) });
    expect(stdout).not.toMatch(unwanted);
  });
});
