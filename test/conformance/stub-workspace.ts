import { createServer } from 'node:http';

/** Who deploys, as the stub tells the CLI. */
export const DEPLOYER = 'deployer@example.com';

const NOT_FOUND = JSON.stringify({ error_code: 'RESOURCE_DOES_NOT_EXIST', message: 'the stub has no such thing' });

/** A workspace that knows one user, keeps files, and creates jobs and pipelines. A route that gives nothing is a 404. */
class Workspace {
  readonly files = new Map();
  readonly jobs = [];
  readonly pipelines = [];
  host = '';

  readonly routes = [
    [/\/databricks-config$/, () => ({ workspace_id: '1', oidc_endpoint: `${this.host}/oidc` })],
    [/\/scim\/v2\/Me$/, () => ({ id: '1', userName: DEPLOYER })],
    [/\/workspace\/get-status$/, ({ query }) => this.statusOf(query.get('path'))],
    [/\/workspace\/export$/, ({ query }) => this.files.get(query.get('path'))],
    [/\/workspace-files\/import-file\/+(.*)/, ({ body }, path) => this.files.set(`/${path}`, body) && {}],
    [/\/workspace-files\/+(.*)/, (_, path) => this.files.get(`/${path}`)],
    [/\/jobs\/create$/, ({ body }) => ({ job_id: this.jobs.push(JSON.parse(body)) })],
    [/\/jobs\/list$/, () => ({ jobs: this.jobs.map((settings, index) => ({ job_id: index + 1, settings })) })],
    [/\/jobs\/get$/, ({ query }) => ({ job_id: +query.get('job_id'), settings: this.jobs[query.get('job_id') - 1] })],
    [/\/pipelines$/, ({ body }) => ({ pipeline_id: `pipeline-${this.pipelines.push(JSON.parse(body))}` })],
    [/\/pipelines\/pipeline-(\d+)$/, (_, id) => ({ pipeline_id: `pipeline-${id}`, spec: this.pipelines[id - 1] })],
    [/\/permissions\//, () => ({ access_control_list: [] })],
    [/\/unity-catalog\/(?:schemas|volumes)$/, ({ body }) => this.createSecurable(JSON.parse(body))],
    [/\/unity-catalog\/(?:schemas|volumes)\/(.*)/, (_, name) => ({ full_name: name, name: name.split('.').at(-1) })],
    [/\/(?:mkdirs|delete|telemetry-ext)$/, () => ({})],
  ];

  createSecurable(fields) {
    return { ...fields, full_name: [fields.catalog_name, fields.schema_name, fields.name].filter(Boolean).join('.') };
  }

  /** Every folder is there. Of the files that the CLI asks about, its state and its lock are not until it writes them. */
  statusOf(path) {
    if (this.files.has(path)) return { object_type: 'FILE', object_id: 2, path };
    return /\.(?:json|lock|tfstate)$/.test(path) ? undefined : { object_type: 'DIRECTORY', object_id: 1, path };
  }

  answer(address, body) {
    const { pathname, searchParams: query } = new URL(address, this.host);
    for (const [pattern, reply] of this.routes) {
      const match = pattern.exec(decodeURIComponent(pathname));
      if (match) return reply({ query, body }, match[1]);
    }
  }
}

/** Runs `work` with a new workspace on loopback. As a proxy, it refuses every other host. */
export async function withWorkspace(work) {
  const workspace = new Workspace();
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const answer = request.url.startsWith('/') ? workspace.answer(request.url, body) : undefined;
    response.writeHead(answer ? 200 : 404, { 'content-type': 'application/json' });
    response.end(answer === undefined ? NOT_FOUND : Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  });
  server.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  workspace.host = `http://127.0.0.1:${server.address().port}`;
  try {
    return await work(workspace);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
