// Usage: generate-zones.ts FILE
//
// FILE has one id of java.util.TimeZone.getAvailableIDs() at the start of each line.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [file] = process.argv.slice(2);
if (!file) throw new Error('usage: generate-zones.ts FILE');
const ids = readFileSync(file, 'utf8').match(/^\S+/gm) ?? [];
writeFileSync(join(__dirname, '../src/cron/generated/zone-ids.json'), `${JSON.stringify(ids.sort(), null, 1)}\n`);
