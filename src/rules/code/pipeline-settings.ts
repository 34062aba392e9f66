import { asMap, toJsonText } from '../../base/json';
import { nearest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Program } from '../../code/program';
import { alwaysRuns } from '../../code/python/reach';
import { argument } from '../../code/python/values';
import type { ResourceContext } from '../built-in';
import { reportOfFile, sourcesOf } from './in-code';
import { namesIn } from './supplied';

/** The keys of a pipeline's `configuration` that a source reads with no default. */
function settingsReadBy(program: Program): { name: string; line: number }[] {
  const calls = program.python.mentions('conf.get') ? program.python.calls('spark.conf.get') : [];
  const isDataset = (name: string): boolean =>
    program.python.uses(name).some(({ definition }) => definition?.decorators.length);
  const runs = alwaysRuns(program.python, { imports: false, calls: isDataset });
  const inPython = calls.filter(runs).flatMap(({ given, line }) => {
    const name = program.python.textOf(argument(given, 0, 'key'));
    return name && !argument(given, 1, 'default') ? { name, line } : [];
  });
  const inSql = program.sql.markers.filter(({ form }) => form === 'substitution');
  return [...inPython, ...inSql].filter(({ name }) => /^(?!spark\.|pipelines\.|var\.)[\w.-]+$/.test(name));
}

/** Reports the settings that a pipeline's sources read, and that it lacks. */
export function checkPipelineSettings(context: ResourceContext): void {
  const sources = sourcesOf(context);
  const { configuration, clusters, parameters } = context.resource;
  const keys = sources.length ? namesIn(configuration) : undefined;
  const setsItself = ({ program }: { program: Program }): boolean =>
    program.mentions('conf.set') || program.sql.openings.some(({ words }) => words.startsWith('set '));
  if (
    !keys ||
    context.partial ||
    /spark_conf|policy_id|\$\{/.test(toJsonText(clusters ?? '', 0)) ||
    sources.some(setsItself)
  )
    return;
  const reported = new Set([...keys, ...Object.keys(asMap(parameters))]);
  for (const { program, at } of sources) {
    for (const { name, line } of settingsReadBy(program)) {
      if (reported.has(name)) continue;
      reported.add(name);
      const meant = nearest(name, keys);
      const hint = `add it to the pipeline's \`configuration\`${meant ? `, or read ${quoted(meant)}` : ''}`;
      reportOfFile(context, `reads the setting ${quoted(name)}, which the pipeline lacks`, { program, line, at, hint });
    }
  }
}
