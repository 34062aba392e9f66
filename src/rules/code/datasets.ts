import { inputOf } from '../../analysis/code/inputs';
import { areSourcesSeen, factsOfPipeline } from '../../analysis/code/traces';
import { passedToPipeline, withParameters } from '../../analysis/lineage/updates';
import { asList, get, isMap, toJsonText } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Facts } from '../../code/trace/facts';
import { partsOf } from '../../code/trace/session';
import { isExact, isWhole } from '../../code/trace/text';
import { referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import { reportAt, toReport, traceOfSources } from './in-code';
import { mayHoldSettings } from './pipeline-settings';
import { usualParameters } from './supplied';

const OF_TABLES = ['refresh_selection', 'full_refresh_selection'] as const;
const OF_FLOWS = ['refresh_flow_selection', 'reset_checkpoint_selection'] as const;

/** Without these words, each flow has the name of its table. */
const NAMES_FLOWS = /flow|apply.changes|auto.cdc/i;

const definedIn = ({ data }: Facts): Facts['data'] => data.filter(({ mode }) => mode === 'define');

/** Besides what the trace doubts, a package may define tables as it is imported, and a cluster may set their names. */
function mayDefineMore(facts: Facts, { environment, libraries, clusters }: model.Pipeline): boolean {
  const wheels = asList(libraries).map(({ whl = '' }) => whl);
  const pip = facts.programs.flatMap((program) => program.cellsIn('pip').map(({ text }) => text));
  const installed = toJsonText([environment?.dependencies ?? '', wheels, pip], 0)
    .replaceAll('-', '_')
    .split(/\W+/);
  const isInstalled = ({ module }: Facts['imports'][number]): boolean => {
    const [top] = module.split('.');
    return !!top && installed.some((word) => word === top || word.startsWith(`${top}_`));
  };
  const readsCluster = facts.settings.length > 0 && mayHoldSettings(clusters);
  return (
    !facts.isSound || facts.hasMissed || facts.doubts.length > 0 || readsCluster || facts.imports.some(isInstalled)
  );
}

/** What the update that a task starts does. Unset if it may define more than is known. */
function updateOf(context: TaskContext, settings: model.PipelineTask): Facts | undefined {
  const key = referencedKey(settings.pipeline_id, 'pipelines');
  const pipeline = key ? (get(context.bundle.resources.pipelines, key) as model.Pipeline | undefined) : undefined;
  if (!pipeline || context.partial || pipeline.ingestion_definition) return undefined;
  const given = withParameters(pipeline, passedToPipeline(settings, { parameters: usualParameters(context) }));
  const facts = areSourcesSeen(context, given) ? factsOfPipeline(context, given) : undefined;
  return facts && definedIn(facts).length && !mayDefineMore(facts, pipeline) ? facts : undefined;
}

/** Whether two names may be the same, as far as the shorter goes. The letter case counts only for the table itself. */
function mayBeSame(selected: readonly string[], defined: readonly string[]): boolean {
  return selected.every((part, index) => {
    const other = defined.at(index - selected.length);
    if (!isExact(part) || !isExact(other)) return true;
    return index === selected.length - 1 ? part === other : part.toLowerCase() === other.toLowerCase();
  });
}

function checkSelection(context: TaskContext): void {
  const settings = context.task.pipeline_task;
  const facts = settings && [...OF_TABLES, ...OF_FLOWS].some((field) => settings[field]) && updateOf(context, settings);
  if (!facts) return;
  const tables = definedIn(facts).map(({ name }) => name.split('.'));
  const hasNamedFlows = facts.programs.some((program) => program.matches(NAMES_FLOWS));
  for (const field of hasNamedFlows ? OF_TABLES : [...OF_TABLES, ...OF_FLOWS]) {
    asList(settings[field]).forEach((written, index) => {
      const parts = partsOf(inputOf(context, written));
      const last = parts[parts.length - 1];
      // A flow's short name has a finding of its own.
      const isJudged = parts.every(isWhole) && (field !== 'refresh_flow_selection' || parts.length > 1);
      if (!isJudged || !isExact(last) || facts.views.has(last.toLowerCase())) return;
      if (tables.some((table) => mayBeSame(parts, table))) return;
      context.report(`the pipeline does not define ${quoted(written)}`, {
        at: ['pipeline_task', field, index],
        hint: hintFor(last, tables.map((table) => table[2]).filter(isExact)),
      });
    });
  }
}

function hintFor(name: string, defined: readonly string[]): string {
  return defined.includes(name)
    ? `it has ${quoted(name)} in another catalog or schema`
    : didYouMean(name, defined, 'remove it, or define it in a source of the pipeline');
}

function checkPublishing(context: ResourceContext): void {
  const { target, schema, configuration } = context.resource;
  if (context.kind !== 'pipelines' || !target || schema) return;
  // This setting moves a pipeline to the default mode.
  const mayHaveMoved = isMap(configuration) ? /enableDPM/i.test(toJsonText(configuration, 0)) : !!configuration;
  const facts = mayHaveMoved ? undefined : traceOfSources(context)?.facts;
  const found = facts ? definedIn(facts).filter(({ isQualified, isCertain }) => isQualified && isCertain) : [];
  for (const { place } of toReport(context, found))
    reportAt(context, place, 'defines a table with a schema in its name, which the legacy publishing mode refuses', {
      at: ['target'],
    });
}

/** Rules about the tables that a pipeline's sources define. */
export const datasetRules: BuiltInRule[] = [
  {
    id: 'refresh-of-unknown-table',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary:
      'A pipeline task selects a table or a flow that its pipeline does not define, or defines in another letter case. The update fails, after its retries.',
    fix: "Write the name as the pipeline's source has it.",
    needs: ['pipeline_task'],
    checkTask: checkSelection,
  },
  {
    id: 'qualified-table-in-legacy-pipeline',
    severity: 'warning',
    strikes: 'run',
    source: `${SOURCES.report('databrickslabs/sdp-meta', 232)}; ${SOURCES.report('databrickslabs/sdp-meta', 363)}`,
    summary:
      'A pipeline has `target`, the mark of the legacy publishing mode, but its source defines a table by a name with a schema. The refusal is on record for pipelines that were made in that mode.',
    fix: 'Write `schema` in place of `target`, after migrating a pipeline that is deployed already, or name the table alone.',
    needs: ['pipelines'],
    checkResource: checkPublishing,
  },
];
