// Builds dist/ and the types in lib/, which an install from a git URL lacks.
const { execSync } = require('node:child_process');
const { existsSync } = require('node:fs');

const run = (command) => execSync(command, { stdio: 'inherit' });

// In a global install, as pre-commit makes, npm runs this without having installed the compiler.
if (!existsSync('node_modules/typescript'))
  run('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts --dry-run=false --no-audit');
require('./compile');
