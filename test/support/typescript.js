// What an import of the compiler gives in a test.
module.exports = globalThis.requireOnce('typescript');
