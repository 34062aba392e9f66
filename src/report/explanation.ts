import type { Explanation, LayerValue } from '../analysis/explain/explain';
import { type Json, toJsonText } from '../base/json';
import { printable } from '../base/wording';
import type { LayerName } from '../model/stages';

const NAMES: Readonly<Record<LayerName, string>> = {
  prop: 'own prop',
  defaults: 'Defaults',
  perTarget: 'perTarget',
  adjustment: 'adjust()',
  override: 'override',
  library: 'lakeflow-cdk',
  base: 'base',
  overlay: "the target's overlay",
  passed: 'a passed value',
  variable: 'variable',
  preset: 'preset',
  'cli-default': "the CLI's default",
  cli: 'the CLI',
};

const LONGEST_VALUE = 200;

function shown(value: Json | undefined): string {
  const text = value === undefined ? 'no value' : toJsonText(value, 0);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}

/** A layer, with its place and its reason. */
function who({ layer, location, construct, reason }: LayerValue, withConstruct: boolean): string {
  const at = location ? ` at ${location.file}:${location.line}` : '';
  return `${NAMES[layer]}${at}${construct && withConstruct ? ` (${construct})` : ''}${reason ? `; ${reason}` : ''}`;
}

const loss = ({ value }: LayerValue): string =>
  value === undefined ? 'the next was removed by' : `lost: ${shown(value)} from`;

const headline = (name: string, { value }: Explanation): string =>
  value === undefined ? `${name} is not set` : `${name} = ${shown(value)}`;

/** The lines below a headline. In a list of fields, they leave out what the headline and the path say. */
function details(explanation: Explanation, isAlone: boolean): string[] {
  const { setBy, changedBy, lost, uses } = explanation;
  if (!setBy) return ['nothing writes it, so Databricks decides'];
  const verb = setBy.value === undefined ? 'removed' : changedBy.length ? `set to ${shown(setBy.value)}` : 'set';
  const changes = changedBy.filter(({ layer }) => layer !== 'variable');
  return [
    `${verb} by ${who(setBy, isAlone)}`,
    ...changes.map((layer) => `changed to ${shown(layer.value)} by ${who(layer, isAlone)}`),
    ...uses.flatMap((used) => block(`uses ${used.path}`, used, isAlone)),
    ...lost.map((layer) => `${loss(layer)} ${who(layer, isAlone)}`),
  ];
}

function block(name: string, explanation: Explanation, isAlone: boolean): string[] {
  return [headline(name, explanation), ...details(explanation, isAlone).map((line) => `  ${line}`)];
}

/** One value with its layers, or each field below `path` with its own. */
export function explanationText(path: string, target: string, fields: readonly Explanation[]): string {
  const title = `${target}: ${path}`;
  const below = (one: Explanation): string[] => block(one.path.slice(path.length).replace(/^\./, ''), one, false);
  const lines = fields[0].path === path ? block(title, fields[0], true) : [title, '', ...fields.flatMap(below)];
  return `${lines.map(printable).join('\n')}\n`;
}
