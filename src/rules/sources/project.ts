import { type BuiltInRule, SOURCES } from '../built-in';

/** What the rules share whose findings mean that something is not checked as it was asked to be. */
const STOPS_THE_CHECK = {
  severity: 'error',
  strikes: 'validate',
  acknowledgeable: false,
  source: SOURCES.library,
} as const;

/** What the engine reports of acknowledgements, of a team's rules and of a project. */
export const engineRules = [
  {
    id: 'invalid-acknowledgement',
    ...STOPS_THE_CHECK,
    summary: 'An acknowledgement names no rule, names one that cannot be acknowledged, or gives no reason.',
    fix: 'Correct it.',
  },
  {
    id: 'unused-acknowledgement',
    severity: 'warning',
    strikes: 'never',
    acknowledgeable: false,
    source: SOURCES.library,
    summary: 'An acknowledgement silences nothing, and would hide a later mistake.',
    fix: 'Remove it.',
  },
  {
    id: 'rule-failed',
    ...STOPS_THE_CHECK,
    summary: "A team's own rule throws, or is async, so what it should check is not checked.",
    fix: 'Mend the rule, so that each check is a plain function that does not throw.',
  },
  {
    id: 'invalid-configuration',
    ...STOPS_THE_CHECK,
    summary:
      '`lakeflow-cdk.yml` cannot be read, or holds something that it may not. A target that no bundle has is a warning.',
    fix: 'Correct it.',
  },
  {
    id: 'bundle-not-loaded',
    ...STOPS_THE_CHECK,
    summary:
      'One of the apps or bundles of a project fails to load, or a folder cannot be read, so it is not checked. The others are.',
    fix: 'Mend it, or leave it out of `sources`.',
  },
  {
    id: 'stale-bundle',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.library,
    summary:
      'A generated `databricks.yml` can still be deployed, but the app that it names no longer gives that bundle. For synth, it is also an error if no app is found for the file.',
    fix: 'Delete the file, after `databricks bundle destroy` if what it deployed is to go too.',
  },
] as const satisfies readonly BuiltInRule[];

/** The rules that the engine reports by itself. */
export type EngineRule = (typeof engineRules)[number]['id'] | 'variable-without-value';
