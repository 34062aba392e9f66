/** Each warning of the CLI, and the rules that report the same. The first rule of an `echo` says no more than that. */
const WARNINGS = [
  [/unknown field|instead of 'valueFrom'/, 'unknown-field'],
  [/required field/, 'missing-field empty-value incomplete-alert-file job-cluster-without-spec variable-without-value'],
  [/invalid value "" for enum/, 'missing-field'],
  [/for enum field/, 'invalid-value incomplete-alert-file'],
  [/found null/, 'empty-value'],
  [/expected|cannot parse|cannot accurately/, 'wrong-type misread-scalar'],
  [/Single node cluster/, 'cluster-without-workers'],
  [/cluster override/, 'production-cluster-override'],
  [/substring/, 'invalid-workspace-path'],
  [/too deep/, 'reference-cycle'],
  [/Terraform-only/, 'unknown-reference'],
  [/Include section/, 'include-misses-files'],
  [/interpolation|variable references/i, 'reference-too-early'],
  [/source-linked/, 'source-linked-deployment', 'echo'],
  [/[Tt]erraform.* is deprecated/, 'terraform-engine'],
  [/is deprecated|legacy mode/, 'deprecated-setting', 'echo'],
  [/already has permissions/, 'permission-overlap', 'echo'],
  [/which has permissions set/, 'app-loses-permission', 'echo'],
  [/writable by all/, 'shared-root-path', 'echo'],
  [/does not match any files/, 'sync-matches-nothing', 'echo'],
  [/no files to sync/, 'nothing-to-upload', 'echo'],
].map(([pattern, rules, echo]) => ({ pattern, rules: rules.split(' '), echo }));

const isReported = (message, findings) =>
  WARNINGS.some(({ pattern, rules }) => pattern.test(message) && findings.some(({ rule }) => rules.includes(rule)));

const isUnfounded = ({ rule }, messages) =>
  WARNINGS.some(({ pattern, rules, echo }) => echo && rules[0] === rule && !messages.some((one) => pattern.test(one)));

/**
 * How our `findings` about a target differ from the CLI's verdict. The CLI warns of what it reads in other targets too,
 * so a warning counts as reported if it is among the findings of `all` of them.
 */
export function verdictDifferences(findings, all, { accepted, messages }) {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (!accepted) return errors.length ? [] : [{ kind: 'miss', messages, findings }];
  const missed = errors.length ? [] : messages.filter((message) => !isReported(message, all));
  return [
    ...(missed.length ? [{ kind: 'missed warning', messages: missed }] : []),
    ...[...errors, ...findings.filter((finding) => isUnfounded(finding, messages))].map(
      ({ severity, rule, message, hint, path }) => ({ kind: severity, rule, message, hint, path, messages }),
    ),
  ];
}
