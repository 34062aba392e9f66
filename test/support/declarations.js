// The declaration files that type checks have read. They are the same for every test, and are most of a check's work.
module.exports = new Map();
