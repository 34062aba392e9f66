// What gives a secret away: its name, its place or its form. Each errs on the side of hiding.
import type { Path } from '../base/json';

const WORDS = [
  'secret|pass(?:word|wd|phrase)|pwd|token|credentials?|authorization|plaintext|connection[-_]?string',
  '(?:api|access|private|secret|account|signing|encryption)[-_.]?key(?:[-_]?id)?',
  '(?:db|sql|user|admin|smtp)[-_]?pass',
].join('|');

const SECRET_WORD = new RegExp(`(?:${WORDS}|(?<![a-z])(?:pat|sas)|analytics_primary_key)(?![a-z])`);
/** A name that ends in one of these only says where a secret is, or is about something else. */
const HARMLESS_END =
  /[-_.](?:scope|name|table|schema|catalog|column|path|file|url|endpoint|type|provider|count|limit|size|ttl|seconds|enabled)s?$/;

/** Whether a name, such as `db_password`, `clientSecret` or `--api-key`, says that its value is secret. */
export function isSecretName(name: unknown): boolean {
  if (typeof name !== 'string') return false;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return SECRET_WORD.test(words) && !HARMLESS_END.test(words);
}

/** The fields that hold environment variables, misspelt ones too, and what stands beside the values in those. */
const ENVIRONMENT = /env(?:ironment)?_?var(?:iable)?s?$/i;
const LABELS = ['environment_variables_key', 'files'];

/** Whether a place in a target is the value of an environment variable, or holds such values. */
export function isEnvironmentPlace([section, kind, , ...inside]: Path): boolean {
  if (section !== 'resources') return false;
  if (kind === 'apps' && inside.includes('env')) return inside.at(-1) === 'value';
  return inside.some((step) => ENVIRONMENT.test(`${step}`)) && !inside.some((step) => LABELS.includes(`${step}`));
}

/** Whether a place in a target holds a secret, by its name or as the value of a `secrets` resource. */
export function isSecretPlace([section, kind, , ...inside]: Path): boolean {
  return section === 'resources' && (isSecretName(inside.at(-1)) || (kind === 'secrets' && inside[0] === 'value'));
}

// Each pattern matches only the secret, so that what is around it stays.
const CREDENTIALS = [
  String.raw`(?<=://[^\s/:]{1,200}:)[^\s/]+(?=@)`,
  String.raw`(?<=https?://)[^\s/:@]+(?=@[^\s/:@]+(?::\d+)?(?:[/\s]|$))`,
  String.raw`(?<=(?:${WORDS}|[?&]sig)=)(?:"[^"]*"|'[^']*'|[^\s&;"']+)`,
  String.raw`(?<=\bBearer )[\w.~+/=-]{8,}`,
  String.raw`\b(?:dapi|dose)[\da-f]{32}\S*|\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,}|\bAKIA[A-Z\d]{16}`,
  String.raw`(?<=hooks\.slack\.com/|webhook\.office\.com/|office\.com/webhook/)\S+`,
];
/** These would also match in our own sentences. */
const SETTINGS = [
  String.raw`(?<=(?:${WORDS})["']?: ?)(?!Bearer )(?:"[^"]*"|'[^']*'|(?:Basic )?[^\s,"'}]+)`,
  String.raw`(?<=--[\w-]{0,60}(?:${WORDS}) )[^\s-]\S*`,
  String.raw`\{\{secrets/[^{}]*\}\}`,
];

/** The secrets in any text, and those in a value that the user wrote. */
export const INSIDE_TEXT = new RegExp(CREDENTIALS.join('|'), 'gi');
export const INSIDE_VALUE = new RegExp([...CREDENTIALS, ...SETTINGS].join('|'), 'gi');

/** A switch, a reference or what already stands for a secret. A pattern may have cut its end off. */
export const NO_SECRET =
  /^['"]?(?:true|false|\(hidden(?: \d+)?\)?|\$\{(?:var|resources|workspace)\.[^{}]*\}?|\{\{(?:job|tasks?|input)\b[^{}]*\}{0,2}|)['"]?$/;
