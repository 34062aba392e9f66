/** The version of the running copy. */
export const VERSION: string = require('../../package.json').version;
