import { compare, notAllowed, withReasons } from './compare';
import { harmless } from './harmless';
import { laidOut } from './inputs';
import { readRecording } from './recording';

const { version, inputs } = readRecording();

describe(`the recorded answers of CLI ${version}`, () => {
  test.each(inputs.map((input) => [input.name, input]))('%s', (_, { files, answers }) => {
    const { root } = laidOut(files);
    expect(answers.flatMap((answer) => notAllowed(compare(root, answer, { version })))).toEqual([]);
  });

  test('a changed verdict, warning or value is a difference', () => {
    const { files, answers } = inputs.find(({ name }) => name === 'permissions given twice');
    const [{ root }, [answer]] = [laidOut(files), answers];
    const renamed = { jobs: { j: { ...answer.resources.jobs.j, name: 'other' } } };
    const kinds = [{ accepted: false }, { messages: ['Warning: something'] }, { resources: renamed }].map((change) =>
      notAllowed(compare(root, { ...answer, ...change }, { version })).map(({ kind }) => kind),
    );
    expect(kinds).toEqual([['miss'], ['missed warning'], ['value']]);
  });
});

test('what the CLI is given names no host and runs no code, and is otherwise as it was', () => {
  const text = (host, profile, scripts, floor) => `bundle: {databricks_cli_version: ${floor}}
workspace: {host: ${host}, root_path: /a} # one
experimental:
  scripts:
    ${scripts}
targets:
  dev:
    workspace:
      profile: ${profile}
    variables: {host: kept}
`;
  expect(harmless(text('"https://example.com"', 'mine', 'preinit: make', '">= 9.0.0"'))).toBe(
    text('""', '""', '{}', '""'),
  );
});

test.each(['workspace: *a', 'experimental: *a', 'targets: {dev: {workspace: {<<: *a}}}'])(
  'a bundle that hides them behind %s is refused',
  (use) => {
    const text = `variables: {v: {default: &a {host: example.com, python: {venv_path: bin}}}}\n${use}\n`;
    expect(() => harmless(text)).toThrow('cannot be taken out');
  },
);

test('a target is not spared for its name', () => {
  expect(harmless('targets: {resources: {workspace: {host: example.com}}}')).toBe(
    'targets: {resources: {workspace: {host: ""}}}',
  );
});

test.each([
  ['invalid-value', "`type` cannot be 'string'", 'Warning: invalid value "string" for enum field'],
  ['missing-field', '`name` is required, but is not set', 'Warning: Pattern a does not match any files'],
  ['yaml-syntax', 'the file is not valid YAML', 'Warning: unknown field: a'],
])('an error of %s is not allowed just because the CLI warns', (rule, message, warning) => {
  expect(
    notAllowed(withReasons([{ kind: 'error', rule, message, hint: 'mend it', messages: [warning] }])),
  ).toHaveLength(1);
});
