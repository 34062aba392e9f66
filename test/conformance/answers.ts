import { dirname } from 'node:path';
import { loadYaml } from '../../src/project/load';
import { withCopy } from './real-cli';

/** A value for each variable that the target leaves to the deployer, or to a lookup in the workspace. */
function valuesToPass(bundle, target) {
  const open = Object.entries(bundle.model(target).variables ?? {}).filter(
    ([, variable]) => variable?.type !== 'complex' && (variable?.default ?? variable?.value ?? null) === null,
  );
  return Object.fromEntries(open.map(([name]) => [name, '7']));
}

/** The verdict of `bundle validate`, the first line of each error and warning, and the resources that it accepted. */
function answerIn({ accepted, stdout, stderr }, root) {
  const messages =
    stderr
      .replaceAll(root, '.')
      .replaceAll(dirname(root), '..')
      .match(/^(?:Error|Warning): .*/gm) ?? [];
  return { accepted, messages: messages.sort(), ...(accepted && { resources: JSON.parse(stdout).resources ?? {} }) };
}

/** Asks the CLI about each target of a bundle, and calls `use` with the copy that it saw and its answer. */
export function askAboutTargets(input, use) {
  return withCopy(input, async (root, run) => {
    const bundle = loadYaml(root);
    const results = [];
    for (const { name: target } of bundle.source.targets) {
      const variables = valuesToPass(bundle, target);
      const answer = answerIn(await run(['bundle', 'validate', '-t', target, '-o', 'json'], variables), root);
      results.push(await use(root, { target, variables, ...answer }));
    }
    return results;
  });
}
