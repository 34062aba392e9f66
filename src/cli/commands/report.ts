import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Overview } from '../../analysis/overview/overview';
import { InputError, UsageError } from '../../base/errors';
import { disk, displayPath, startOf } from '../../base/files';
import { PACKAGE_ROOT } from '../../base/installation';
import { counted, listed, printable } from '../../base/wording';
import { normalizeText } from '../../model/write/generated-files';
import { applyChanges } from '../../model/write/output';
import { type BundlePair, bundlesOf } from '../../project/compare/pairs';
import { pairsWithRevision } from '../../project/git/revision-pairs';
import { loadProject } from '../../project/load-project';
import type { PageCode } from '../../report/html';
import { PACK_RULES } from '../../rules/engine/added-rules';
import type { Command } from '../command';
import { secretsOf } from '../discretion';
import { appHostOf, givenSchema, RULES_FLAG, resolveOptions, TARGET_FLAGS, withChosenBundle } from '../sources';

function pageCode(): PageCode {
  const built = (name: string): string => readFileSync(join(PACKAGE_ROOT, 'dist/page', name), 'utf8');
  return { script: built('main.js'), style: built('main.css') };
}

/** The file to write. Throws if something is there that is not an earlier report. */
function destinationOf(path: string | undefined, marker: string): string {
  if (!path) throw new UsageError('name the file to write, as in lakeflow-cdk report --out report.html');
  const file = resolve(path);
  const kind = disk.kindOf(file);
  if (kind && kind !== 'file') throw new UsageError(`--out takes a file, and ${displayPath(file)} is none`);
  const start = normalizeText(startOf(disk, file));
  if (start && !start.startsWith(marker))
    throw new InputError(`${displayPath(file)} is not a report, so it is left as it is; move it away, or name another`);
  return file;
}

function summaryOf({ targets }: Overview): string {
  const jobs = new Set(targets.flatMap((target) => target.jobs.map(({ bundle, key }) => `${bundle}/${key}`)));
  const findings = [...new Set(targets.flatMap((target) => target.findings))];
  const ofSeverity = (meant: string): string =>
    counted(findings.filter(({ severity }) => severity === meant).length, meant);
  return `${counted(jobs.size, 'job')} in ${counted(targets.length, 'target')}, ${ofSeverity('error')}, ${ofSeverity('warning')}`;
}

export const reportCommand: Command = {
  summary: 'Write one HTML page with the jobs, the flow, the week and the findings',
  positionals: ['source...'],
  details:
    'The page opens from disk and loads nothing. Values that are not known to be harmless are hidden, as are those of --var.\n' +
    'Findings do not change the exit status.',
  flags: {
    out: { value: 'FILE', help: 'The file to write' },
    git: { value: 'REVISION', help: 'Also show what has changed since this revision' },
    'show-values': { help: 'Also show values that are not known to be harmless, unless they look secret' },
    ...RULES_FLAG,
    ...TARGET_FLAGS,
    target: { ...TARGET_FLAGS.target, help: 'Show only this target' },
  },
  hidesValues: () => true,
  async run(args, io) {
    // The overview of commands loads this file, and needs neither of these.
    const { htmlReport, REPORT_START }: typeof import('../../report/html') = require('../../report/html');
    const { overviewOf }: typeof import('../../project/overview') = require('../../project/overview');
    const [file, host] = [destinationOf(args.one('out'), REPORT_START), appHostOf(io)];
    const [revision, target] = [args.one('git'), args.one('target')];
    const options = { overrideFiles: true, schema: givenSchema(args) };
    const project = withChosenBundle(await loadProject({ paths: args.positionals }, host, options), args, io);
    const pairs: BundlePair[] =
      revision === undefined
        ? project.entries.map(({ bundle, ...entry }) => ({ ...entry, after: bundle }))
        : pairsWithRevision(project, revision, host.warn).filter(({ after }) => after || !args.has('bundle'));
    for (const { bundle } of project.chosen) bundle.requireWhole();
    if (target !== undefined) project.targetNamed(target);
    const given = resolveOptions(args, io, project.bundles, project.hasGaps);
    const rules = args.has('rules') ? PACK_RULES : [];
    const secrets = secretsOf(bundlesOf(pairs), io, args.has('show-values'));
    const overview = await overviewOf(pairs, project, host, { ...given, secrets, target, rules, revision });
    applyChanges([{ file, after: htmlReport(overview, pageCode(), secrets.spell) }]);
    const withheld = [...new Set(overview.targets.flatMap((one) => one.withheld))];
    if (withheld.length) host.warn(`the page has no value for ${listed(withheld)}, so what rests on that is not shown`);
    io.out.write(`${printable(`wrote ${displayPath(file)}`)}: ${summaryOf(overview)}\n`);
    return 0;
  },
};
