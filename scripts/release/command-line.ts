/** Runs the compiled command of some checkout. */
export type Run = (cwd: string, args: string[]) => Promise<{ status: number | null; stdout: string; stderr: string }>;

/** What a command prints. Throws unless it ends with `status`. */
export async function output(run: Run, cwd: string, args: string[], status = 0): Promise<string> {
  const result = await run(cwd, args);
  if (result.status === status) return result.stdout;
  throw new Error(`lakeflow-cdk ${args.join(' ')} ended with ${result.status}:\n${result.stderr}${result.stdout}`);
}

/** A line for each command, argument, flag, short form and choice that the help lists. */
export async function commandsAndFlags(run: Run): Promise<string[]> {
  const commands = [...(await output(run, '.', ['--help'])).matchAll(/^ {2}([a-z][\w-]*) {2}/gm)].map(
    ([, name]) => name,
  );
  const lines: string[] = [];
  for (const command of commands) {
    const help = await output(run, '.', [command, '--help']);
    lines.push(command, ...[...positionalsIn(help), ...flagsIn(help)].map((fact) => `${command} ${fact}`));
  }
  return lines;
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

export async function ruleIds(run: Run): Promise<string[]> {
  return [...(await output(run, '.', ['rules'])).matchAll(/^ +(\S+) +(?:error|warning) /gm)].map(([, id]) => id).sort();
}
