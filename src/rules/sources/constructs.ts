import type { EarlyRule } from '../../model/findings';
import { type EarlyOnlyRule, SOURCES } from '../built-in';

const rule = (id: EarlyRule, summary: string, fix: string): EarlyOnlyRule => ({
  id,
  severity: 'error',
  strikes: 'validate',
  acknowledgeable: false,
  summary,
  fix,
  source: SOURCES.library,
});

/** What keeps a construct tree from being written as it was meant. Acknowledging most would lose something. */
export const constructRules: EarlyOnlyRule[] = [
  rule(
    'unknown-prop',
    'A construct is given a prop that it does not have.',
    'Correct the name, or use `addOverride()` for a field that is newer than the library.',
  ),
  rule(
    'unknown-target',
    '`perTarget`, `onlyIn`, an override or an included file names a target that the app lacks.',
    'Correct the name, or declare the target.',
  ),
  rule('per-target-missing', '`perTarget` has no value for some target.', 'Name every target, or pass `otherwise`.'),
  rule(
    'invalid-override',
    'The path of an override leads nowhere.',
    'Name a list item by its index or key, and set a scalar as a whole.',
  ),
  rule(
    'same-in-every-target',
    'A section that the CLI reads once, such as `include`, differs between targets.',
    'Give it one value.',
  ),
  rule(
    'variable-use-conflict',
    'A complex variable is used in two places that spell its keys differently.',
    'Use one variable for each place.',
  ),
  rule(
    'compute-key-conflict',
    'Two different job clusters or environments in one job have the same key.',
    'Give each its own key, or share one Compute.',
  ),
  rule(
    'trigger-form-conflict',
    "A job with `triggerForm: 'single'` has several triggers in one target.",
    'Set `companionJobs`, remove `triggerForm`, or limit all but one trigger with `onlyIn`.',
  ),
  rule(
    'for-each-needs-one-task',
    'A `ForEachTask` has no child task, or several, in some target.',
    'Give it exactly one.',
  ),
  rule(
    'unsupported-dependency',
    '`node.addDependency()` links constructs that are not both tasks, and a bundle has no way to say that.',
    'Link two tasks of one job. To run a job after another, start it with a RunJobTask.',
  ),
  {
    ...rule(
      'foreign-reference',
      "A variable or resource of another bundle is used, and would be read as this bundle's own of that name.",
      'Declare a variable in this bundle. For the id of a job or pipeline elsewhere, give it a `lookup` by name, or pass the job to a `RunJobTask`.',
    ),
    acknowledgeable: true,
  },
  {
    ...rule(
      'construct-validation',
      'A check that was added with `node.addValidation()` fails.',
      'Do what its message says.',
    ),
    acknowledgeable: true,
  },
];
