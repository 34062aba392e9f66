// The tests run lib/, so jest brings it up to date first, however it was started.
const { execFileSync } = require('node:child_process');

module.exports = () => {
  execFileSync(process.execPath, [require.resolve('../../scripts/compile')], { stdio: 'inherit' });
};
