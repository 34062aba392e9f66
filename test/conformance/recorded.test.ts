import { compare, notAllowed } from './compare';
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
