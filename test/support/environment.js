// Jest loads every module anew for each test file. What is large and keeps no state is better loaded once for each
// worker, outside the sandbox, where it also stays warm.
const { TestEnvironment } = require('jest-environment-node');

module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.requireOnce = require;
  }
};
