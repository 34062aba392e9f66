import { type Api, type Export, ITSELF, type Member } from './api';
import type { Declarations } from './compiler';
import { type Question, stillFit } from './probe';
import { readApi } from './read-api';

/** The object types that users write and the library reads. Any other may be read by users too. */
const INPUTS = /^api\.|Props$|Options$|^(?:Rule|Dictionary|TimeOfDay|FileEvent|TableEvent)$/;

interface KeptMember {
  readonly label: string;
  readonly isInput: boolean;
  readonly released: Member;
  readonly today: Member;
}

const labelOf = (name: string, key: string): string =>
  key === ITSELF ? name : /^(?:<|extends |static )/.test(key) ? `${name}: ${key}` : `${name}.${key}`;

/** A sentence for each change that could break code written for the released API. */
export function breakingChanges(released: Api, declarations: Declarations): string[] {
  const api = readApi(declarations);
  const kept = [...released].flatMap(([name, old]) => keptMembers(name, old, api.get(name)));
  return [
    ...[...released].flatMap(([name, old]) => exportChanges(name, old, api.get(name))),
    ...kept.flatMap(optionalityChanges),
    ...typeChanges(kept, api, declarations),
  ];
}

function exportChanges(name: string, released: Export, today: Export | undefined): string[] {
  if (!today) return [`${name} is no longer exported`];
  if (today.kind !== released.kind) return [`${name} was a ${released.kind}, and is now a ${today.kind}`];
  const removed = [...released.members.keys()].filter((key) => !today.members.has(key));
  const demanded = [...today.members].filter(
    ([key, { optional }]) => !optional && !released.members.has(key) && isSuppliedByUsers(today, key),
  );
  return [
    ...removed.map((key) => `${labelOf(name, key)} was removed`),
    ...demanded.map(([key]) => `${labelOf(name, key)} is new and required`),
  ];
}

const isTypeParameter = (key: string): boolean => /^<T\d+>$/.test(key);

const isSuppliedByUsers = ({ kind }: Export, key: string): boolean =>
  key.startsWith('<') ? isTypeParameter(key) : kind === 'type' && key !== ITSELF;

function keptMembers(name: string, { kind, members }: Export, now: Export | undefined): KeptMember[] {
  return [...members].flatMap(([key, released]) => {
    const today = now?.members.get(key);
    const isInput = isTypeParameter(key) || (kind === 'type' && (key === ITSELF || INPUTS.test(name)));
    return today ? [{ label: labelOf(name, key), isInput, released, today }] : [];
  });
}

function optionalityChanges({ label, isInput, released, today }: KeptMember): string[] {
  if (released.optional && !today.optional) return [`${label} is now required`];
  return !released.optional && today.optional && !isInput ? [`${label} may now be missing`] : [];
}

function typeChanges(kept: readonly KeptMember[], api: Api, declarations: Declarations): string[] {
  const questions = kept.flatMap(({ label, isInput, released, today }): (Question & { label: string })[] =>
    released.types
      .filter((type) => !today.types.includes(type))
      .map((type) => ({ label, isInput, released: type, today: today.types })),
  );
  const answers = stillFit(questions, api, declarations);
  return questions
    .filter((_, index) => !answers[index])
    .map(({ label, released, today }) => `${label} was ${released}, and is now ${today.join(' or ')}`);
}
