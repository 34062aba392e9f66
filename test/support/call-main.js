// Calls the compiled `main` in this process, and stands in for the processes that apps would get. An app runs in the
// real session with the real loader, but is not isolated, and is done once its export is there.
const { join, sep } = require('node:path');
const { deserialize, serialize } = require('node:v8');
const { main } = require('../../lib/cli/main');
const apps = require('../../lib/project/apps/apps');
const { pack, unpack } = require('../../lib/project/apps/portable');
const { Session } = require('../../lib/project/apps/session');
const { packThrown, unpackThrown } = require('../../lib/project/apps/thrown');
const waiting = require('../../lib/project/apps/wait-for-app');

const OURS = ['lib', 'node_modules'].map((name) => join(__dirname, '../..', name) + sep);

/** Gives a function that runs what it is given one at a time, since a process has one working directory. */
function queue() {
  let last = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
const [commandInTurn, appInTurn] = [queue(), queue()];

/** Does some work, and then forgets the user's modules that it has loaded. */
async function forgettingModules(work) {
  const before = new Set(Object.keys(require.cache));
  try {
    return await work();
  } finally {
    for (const file of Object.keys(require.cache))
      if (!before.has(file) && !OURS.some((folder) => file.startsWith(folder))) delete require.cache[file];
  }
}

const sent = (value) => deserialize(serialize(value));

/** One of several apps. Questions and answers are copied, as they are between processes. */
function appApart(order, host) {
  const session = new Session(order, host);
  const ask = (answer) =>
    appInTurn(() => forgettingModules(answer)).then(sent, (error) => {
      throw unpackThrown(sent(packThrown(error)));
    });
  const load = async () => {
    const bundles = await session.load();
    const packed = await session.inside(async () => pack(bundles.map(({ compiled }) => compiled)));
    return { packed, rules: bundles.map(({ rules }) => rules) };
  };
  return {
    load: async () => {
      const { packed, rules } = await ask(load);
      return unpack(packed).map((compiled, index) => ({ compiled, rules: rules[index] }));
    },
    check: (questions) => ask(() => session.check(sent(questions))),
    explain: (question) => ask(() => session.explain(sent(question))),
  };
}

let hasRunApp;
apps.processesFor = (orders, host) => {
  const isOnly = orders.length === 1 && !hasRunApp;
  hasRunApp ||= isOnly;
  return orders.map((order) => (isOnly ? new Session(order, host) : appApart(order, host)));
};
// Node tells that an app has ended only when the whole process is idle.
waiting.waitForApp = (_file, _host, start) => start();

exports.callMain = (cwd, args, env, colour) =>
  commandInTurn(async () => {
    const printed = { stdout: '', stderr: '' };
    const stream = (name) => ({
      colour,
      write: (text) => {
        printed[name] += text;
      },
    });
    const [folder, { stackTraceLimit, prepareStackTrace }] = [process.cwd(), Error];
    process.chdir(cwd);
    // Stacks are as the command's own process has them, without jest's source maps.
    Object.assign(Error, { stackTraceLimit: 50, prepareStackTrace: undefined });
    hasRunApp = false;
    try {
      const io = { out: stream('stdout'), err: stream('stderr'), env };
      return { status: await forgettingModules(() => main([...args], io)), ...printed };
    } finally {
      Object.assign(Error, { stackTraceLimit, prepareStackTrace });
      process.chdir(folder);
      // Once an app has run, `synth()` would write nothing in later tests.
      delete globalThis[Symbol.for('lakeflow-cdk.collected')];
    }
  });
