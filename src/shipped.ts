// What the package ships, as one file. Each entry runs only the modules that it needs.

/** The public API. */
export const api = (): typeof import('./index') => require('./index');

/** The command line. */
export const command = (): typeof import('./cli/process') => require('./cli/process');

/** The process of an app. */
export const app = (): typeof import('./project/apps/child') => require('./project/apps/child');

/** The worker of a watch. */
export const worker = (): typeof import('./cli/watch/worker') => require('./cli/watch/worker');
