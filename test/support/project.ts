import { execFileSync } from 'node:child_process';
import { run } from '.';

export const DAILY = 'schedule: { quartz_cron_expression: "0 0 6 * * ?", timezone_id: UTC }';
export const PAUSED = DAILY.replace(' }', ', pause_status: PAUSED }');
export const onAll = (...tables) => `trigger: { table_update: { table_names: [${tables}], condition: ALL_UPDATED } }`;
export const onAny = (...tables) => onAll(...tables).replace('ALL_', 'ANY_');
export const onFiles = (url) => `trigger: { file_arrival: { url: "${url}" } }`;
export const runs = (id, more = '') => `run_job_task: { job_id: "\${${id}}"${more && `, ${more}`} }`;

/** The YAML of a job with one task. It declares that it writes nothing, unless `writes` is something else or null. */
export function job(
  key,
  trigger = '',
  { writes = 'nothing', reads = '', name = key, task = 'notebook_task: { notebook_path: /n }', more = '' } = {},
) {
  const comments = [writes && `writes ${writes}`, reads && `reads ${reads}`].filter(Boolean);
  return `    ${key}:
      name: ${name}
      ${trigger}
      ${more}
      tasks:
${comments.map((text) => `        # lakeflow-cdk ${text}\n`).join('')}        - { task_key: t, ${task} }
`;
}

export const bundle = (name, jobs, more = '') =>
  `bundle: { name: ${name} }\n${more}\nresources:\n  jobs:\n${jobs.join('')}`;
export const lookup = (name) => `variables: { id: { lookup: { job: ${name} } } }`;

/** An app with the bundle `name`, whose outdir is left to its default. `body` starts on line 3. */
export const app = (name, body = '', end = 'export default bundle;') =>
  `import * as cdk from 'lakeflow-cdk';\nconst bundle = new cdk.Bundle('${name}');\n${body}\n${end}\n`;

export function git(root, ...args) {
  const identity = ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

export function committed(root) {
  git(root, 'init', '--quiet');
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--message', 'first');
  return root;
}

export function jsonIn({ stdout, stderr }) {
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export const placesOf = ({ diagnostics }) =>
  diagnostics.map(({ rule, location }) => `${rule} ${location.file}:${location.line}`);

/** What a command prints as JSON. */
export const json = async (root, ...args) => jsonIn(await run(root, [...args, '--format', 'json']));

/** The findings of `validate`, each as `rule file:line`. */
export const findings = async (root, ...args) => placesOf(await json(root, 'validate', ...args));
