import { folder, runHere } from '.';

const filesOf = (side) => (typeof side === 'string' || side.bundle ? { 'databricks.yml': side } : side);

/** The changes between two root files, or two folders of files. The exit status has to agree with them. */
export async function changesBetween(before, after, ...flags) {
  const sides = [before, after].map((side) => folder(filesOf(side)));
  const { status, stdout, stderr } = await runHere(['diff', ...sides, '--fail-on-danger', '--format=json', ...flags]);
  if (!stdout) throw new Error(stderr);
  const { changes } = JSON.parse(stdout);
  expect(status).toBe(Number(changes.some(({ danger, allowed }) => danger && !allowed)));
  return changes;
}

/** The dangers that are not allowed, each as its kind and its resources. */
export async function dangersBetween(before, after, ...allowed) {
  const changes = await changesBetween(before, after, ...allowed.map((text) => `--allow=${text}`));
  return changes
    .filter(({ danger, allowed: isAllowed }) => danger && !isAllowed)
    .map(({ kind, resources }) => `${kind} ${resources}`.trim());
}
