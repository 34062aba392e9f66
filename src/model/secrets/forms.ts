// What a text says of itself: that it is harmless, or that it looks secret. Most texts say neither.
import { memoByText } from '../../base/memo';

/** These count at the end of a longer word too, as in `dbpassword`. */
const LONG_WORDS =
  'secrets?|pass(?:words?|wd|phrase|code)|pwd|token|credentials?|authorization|plaintext|connection[-_]?string|' +
  '(?:api|access|private|secret|account|signing|encryption)[-_.]?key(?:id)?|analytics_primary_key|(?:db|sql|user|admin|smtp)[-_]?pass';
const SHORT_WORDS = 'pass|pw|pin|otp|pat|sas|sig|signature|salt|hmac|jwt|auth|creds?|cookie|bearer|dsn|webhook';
/** Any other key is taken for a secret one. */
const OPEN_KEYS =
  'task|cluster|environment|variables|primary|foreign|partition|sort|merge|join|unique|business|natural|surrogate|timeseries|public|kms';
const SECRET_NAME = new RegExp(
  `(?:${LONG_WORDS}|(?<![a-z])(?:${SHORT_WORDS}))(?![a-z])|(?<![a-z]|(?:${OPEN_KEYS})[-_.])key\\d*$|^-p$`,
);
/** A name that ends in one of these only says where a secret is, or is about something else. */
const HARMLESS_END =
  /[-_.](?:scope|name|table|schema|catalog|column|path|file|(?<!webhook.)url|endpoint|type|provider|count|limit|size|ttl|seconds|enabled)s?$/;

/** Whether a name, such as `db_password`, `clientSecret` or `--api-key`, says that its value is secret. */
export const isSecretName = memoByText((name) => {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return SECRET_NAME.test(words) && !HARMLESS_END.test(words);
});

const REFERENCE =
  /\$\{(?:var|variables|resources|workspace|bundle|hidden)\.[\w.[\]-]+\}|\{\{\s*(?:job|tasks?|input|workspace|backfill)\b[\w.[\]`-]*\s*\}\}/gi;
/** What stands for a reference while the text around it is judged. */
const HELD = '\0';
const held = (text: string): string => text.replace(REFERENCE, HELD);

/** Whether a value cannot be a secret wherever it stands: it is empty, a switch, or nothing but a reference. */
export const isBlank = (text: string): boolean => /^['"]?(?:true|false|\0|)['"]?$/i.test(held(text));

const NAME = /[\w.-]+/g;
const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** A password in a URL, a token in place of its user, a webhook, and the tokens whose letters may look like words. */
const CREDENTIAL = anyOf(
  /:\/\/[^\s/:]*:(?!\0@|\d+\/)(?:(?!:\/\/)[^\s@])+@/,
  /https?:\/\/(?!\0@)[^\s/:@]+@[^\s/:@]+(?::\d+)?(?:[/\s]|$)/,
  /(?:hooks?\.\w+\.com|\.com\/webhook)\/[^\s\0]/,
  /\b(?:(?:dapi|dose)[\da-f]{32}|gh[pousr]_\w{20}|github_pat_\w{20}|AKIA[A-Z\d]{16}|Bearer [\w.~+/=-]{8})/,
);
const SYLLABLES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Whether letters and digits follow each other as chance would have it. Hexadecimal digits are mostly an id. */
function isRandom(run: string): boolean {
  return !/^[\da-f]+$/i.test(run) && run.length < 3 * (run.match(SYLLABLES) ?? []).length;
}

/** Whether a name that looks secret is followed by something that `follows` matches at its start. */
function hasSecretName(text: string, follows: (name: string) => RegExp): boolean {
  return [...text.matchAll(NAME)].some(
    ({ 0: name, index }) => isSecretName(name) && follows(name).test(text.slice(index + name.length)),
  );
}

/** The start of a value that is more than a switch or a reference. */
const VALUE = String.raw`(?!['"]?(?:\0|true|false)(?:[\s'"&;,}]|$))(?:['"][^'"]|[^\s'"])`;
const JOINED = new RegExp(`^[=:]${VALUE}`);
const SPACED = new RegExp(String.raw`^['"]?\s*[=:]\s*${VALUE}`);
const AFTER_FLAG = new RegExp(String.raw`^(?:['"]?\s*[=:]\s*|\s+(?!-))${VALUE}`);
const ANYTHING = /[\p{L}\p{N}]/u;

/** Whether some words hold a credential by their form. No sentence of ours does. */
export function holdsCredential(given: string): boolean {
  const text = held(given);
  const isInRun = (text.match(/[A-Za-z\d]{16,}/g) ?? []).some(isRandom);
  return isInRun || CREDENTIAL.test(text) || hasSecretName(text, () => JOINED);
}

/** Whether a name, an id or a path has a secret in it. */
export function holdsSecret(text: string): boolean {
  const follows = (name: string): RegExp => (name.startsWith('--') ? AFTER_FLAG : SPACED);
  return holdsCredential(text) || /\{\{secrets\//i.test(text) || hasSecretName(held(text), follows);
}

/** The query of a URL, and a user with a password as Oracle, curl and HTTP write them. */
const SIGN_IN = anyOf(
  /:\/\/[^\s?]{1,500}\?[^\s=]{1,100}=[^\s\0]/,
  /:\w+\/[^\s\0]{1,200}@/,
  /(?:^|\s)(?:-u|--user)[ =][^\s:]+:[^\s\0]/,
  /\bBasic [^\s\0]+$/,
);

/** Whether free text looks secret, in which anything may belong to a name that comes before it. */
export function looksSecret(given: string): boolean {
  const text = held(given);
  const isOpaque = (run: string): boolean => isRandom(run) || /^[\da-f]{32,}$/i.test(run);
  return (
    holdsSecret(given) ||
    hasSecretName(text, () => ANYTHING) ||
    SIGN_IN.test(text) ||
    (text.match(/[A-Za-z\d]{12,}/g) ?? []).some(isOpaque)
  );
}

/** Whether what comes right after some text is a secret, as after `--token` or `https://me:`. */
export function announcesSecret(text: string): boolean {
  const end = text.slice(-200);
  const [, name = ''] = /([\w.-]+)['"]?\s*(?:[=:]\s*)?(?:Basic\s+)?['"]?$/.exec(end) ?? [];
  return (isSecretName(name) && !/[_.-]$/.test(end)) || /:\/\/[^\s/:]*:$/.test(end);
}

/** Whether letters can be read out, as a word or as several in camel case. */
function isWord(letters: string): boolean {
  if (/[^a-z]/i.test(letters)) return !/\p{N}/u.test(letters);
  const parts = letters.match(SYLLABLES) ?? [];
  const isSpeakable = (part: string): boolean =>
    part.length <= 5 || (part.length <= 24 && !/[^aeiouy]{5}|[jqxz].*[jqxz]/i.test(part));
  return parts.every(isSpeakable) && (parts.length <= 2 || letters.length >= 3.5 * parts.length);
}

/** A number, perhaps with a unit or as part of a time, or a short code such as `s3`. */
const COUNTED = /^(?:\d+(?:[a-z]{1,3}|x?large|T\d+Z?|Z)?|[A-Za-z]{1,3}\d{1,3})$/;
/** What joins the parts of a table, a path or an address, and what stands between those in a list or in JSON. */
const [JOINTS, BREAKS] = [/[._/@\0-]+/, /[=,:*()[\]{}"'`’]+/];
/** Only a password has these between its letters. */
const ODD_JOINT = /\p{L}:(?:\p{L}|\d{6})|\d:\p{L}|[\p{L}\d]\*[\p{L}\d]|@(?![\w\0-]+\.|\0)/u;

function isPlainName(name: string): boolean {
  const parts = name.split(JOINTS).filter(Boolean);
  const isCompound = parts.length > 1 || name.includes(HELD);
  const isKnown = (part: string): boolean => {
    // `table1` is a name in `main.raw.table1`, and may be a password by itself.
    const letters = isCompound ? part.replace(/(?<=^[a-z]+)\d{1,2}$/, '') : part;
    return COUNTED.test(part) || (/^[\p{L}\p{M}]+$/u.test(letters) && isWord(letters));
  };
  const [odd, ...others] = parts.filter((part) => !isKnown(part));
  return odd === undefined || (isCompound && !others.length && /^[a-z\d]{1,5}$/i.test(odd));
}

const isPlain = (word: string): boolean =>
  !ANYTHING.test(word) || (!ODD_JOINT.test(word) && word.split(BREAKS).every(isPlainName));

/** Whether free text is made of references, run values, numbers, dates, plain words, tables and paths alone. */
export function isHarmless(text: string): boolean {
  // `<CATALOG>` is how a sample says what to fill in.
  const words = held(text)
    .replace(/<(\w+)>/g, '$1')
    .trim()
    .split(/\s+/);
  const bare = words.length > 1 ? words.map((word) => word.replace(/[!?;%]$/, '')) : words;
  return bare.every(isPlain) && !looksSecret(text);
}
