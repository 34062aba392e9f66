/** Runs the compiled command of some checkout. */
export type Run = (cwd: string, args: string[]) => { status: number | null; stdout: string; stderr: string };

/** What a command prints. Throws unless it ends with `status`. */
export function output(run: Run, cwd: string, args: string[], status = 0): string {
  const result = run(cwd, args);
  if (result.status === status) return result.stdout;
  throw new Error(`lakeflow-cdk ${args.join(' ')} ended with ${result.status}:\n${result.stderr}${result.stdout}`);
}

/** A line for each command, argument, flag, short form and choice that the help lists. */
export function commandsAndFlags(run: Run): string[] {
  const commands = [...output(run, '.', ['--help']).matchAll(/^ {2}([a-z][\w-]*) {2}/gm)].map(([, name]) => name);
  return commands.flatMap((command) => {
    const help = output(run, '.', [command, '--help']);
    return [command, ...[...positionalsIn(help), ...flagsIn(help)].map((fact) => `${command} ${fact}`)];
  });
}

function positionalsIn(help: string): string[] {
  const names = /^Usage: .*/m.exec(help)?.[0].match(/\[(?!flags\]).+?\]/g) ?? [];
  return names.map((_, index) => `[argument ${index + 1}]`);
}

function flagsIn(help: string): string[] {
  return [...help.matchAll(/^ +(?:(-\w), )?(--[\w-]+)(?: (\S+))? {2}/gm)].flatMap(([, short, flag, value]) => [
    value ? `${flag} VALUE` : flag,
    ...(short ? [`${short} for ${flag}`] : []),
    ...(/^[a-z]/.test(value ?? '') ? value.split('|').map((choice) => `${flag} ${choice}`) : []),
  ]);
}

export function ruleIds(run: Run): string[] {
  return [...output(run, '.', ['rules']).matchAll(/^ +(\S+) +(?:error|warning) /gm)].map(([, id]) => id).sort();
}
