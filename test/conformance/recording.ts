import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapChildren } from '../../src/model/origins';
import { harmless, isBundleFile } from './harmless';

const FILE = join(__dirname, 'generated/answers.jsonl');

/** An input that is larger than this tests a limit of the API, of which the CLI knows nothing. */
const MOST_CHARACTERS = 12_000;

/** The version of the CLI that was recorded, and for each input its name, its files and the answer for each target. */
export function readRecording() {
  const [{ version }, ...inputs] = readFileSync(FILE, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { version, inputs };
}

export function writeRecording(version, inputs) {
  const asSeen = inputs.map((input) => ({
    ...input,
    files: mapChildren(input.files, (text, path) => (isBundleFile(path) ? harmless(text) : text)),
  }));
  const distinct = new Map(asSeen.map((input) => [JSON.stringify(input.files), input]));
  const kept = [...distinct].filter(([files]) => files.length <= MOST_CHARACTERS).map(([, input]) => input);
  writeFileSync(FILE, [{ version }, ...kept].map((line) => `${JSON.stringify(line)}\n`).join(''));
}
