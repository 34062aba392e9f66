// Texts on which readers of YAML disagree. Each stands in a bundle whose one job shows how it was read.

const JOB = `bundle:
  name: texts
resources:
  jobs:
    a:
      name: a
      tasks:
        - task_key: t
          notebook_task:
            notebook_path: /Workspace/Shared/t
`;

/** The job with more fields, from line 11 on. `¦` stands for their indentation. */
const job = (fields: string, before = ''): Record<string, string> => ({
  'databricks.yml': `${before}${JOB}${`¦${fields}`.replaceAll('¦', '      ')}`,
});

const described = (text: string): Record<string, string> => job(`description: ${text}\n`);

/** A bundle whose job is in a JSON file that is indented with tabs. The description is on line 6. */
const json = (description: string, after = '\n'): Record<string, string> => {
  const tasks = '"tasks": [{"task_key": "t", "notebook_task": {"notebook_path": "/Workspace/Shared/t"}}]';
  return {
    'databricks.yml': 'bundle:\n  name: texts\ninclude:\n  - a.json\n',
    'a.json': `{\n\t"resources": {\n\t\t"jobs": {\n\t\t\t"a": {\n\t\t\t\t"name": "a",\n\t\t\t\t"description": ${description},\n\t\t\t\t${tasks}\n\t\t\t}\n\t\t}\n\t}\n}${after}`,
  };
};

/** The files of each bundle, by their paths. */
export const YAML_TEXTS: Record<string, Record<string, string>> = {
  'apostrophe with a backslash': described(String.raw`"o\'clock \\'"`),
  'braces not indented': job('tags: {\n¦a: b,\nc: d\n}\n'),
  'unquoted text in braces not indented': job('tags: {a: one\ntwo}\n'),
  'double quotes not indented': described('"one\n¦two\nthree"'),
  'single quotes not indented': described("'one\n\nit''s'"),
  'comment right after a quote': described('"one"# two'),
  'comment right after a comma': job('tags: {a: b,# one\n# two\n¦  c: d}# three\n'),
  'comment at the margin in braces': job('tags: {\n¦  a: "b"\n# one\n¦  }\n'),
  'outdented comment above text': job('description:\n#one\n¦  two\n¦timeout_seconds: 5\n'),
  'outdented comment above a block': job('description:\n#one\n¦  |\n¦  two\n¦timeout_seconds: 5\n'),
  'block mark below its key': job('description:\n¦>\n¦  one\n¦  two\n'),
  'tab after a colon': job('description:\tone\t# two\n'),
  'tab on a deep empty line after text': job('description: one\n¦ \t\n¦timeout_seconds: 5\n'),
  'tab between comments': job('description: "one"\n# two\n\t\n\t# three\n'),
  'tab in braces': job('tags: {\n\ta: "b",\n\t}\n'),
  'tab inside a block': described('|\n¦  one\n¦  \ttwo'),
  'version 1.1': job('description: yes\n', '%YAML 1.1\n---\n'),
  'key of 1024 characters': job(`description: one\n`, `variables:\n  ${'k'.repeat(1024)}: {default: a}\n`),
  'JSON with tabs': json(String.raw`"caf\u00e9 😀"`),
  'JSON with a brace too many': json('"one"', '}\n'),

  'block at the end of the file': job('description: |\n¦  one'),
  'kept block at the end of the file': job('description: |+\n¦  one\n\n¦ '),
  'block of spaces': described('|2\n¦    '),
  'folded block': described('>\n¦  one\n¦  two\n\n¦   three\n¦  four\n'),
  'empty line after a backslash': described('"one\\\n\n¦  two"'),
  'next line in quotes': described('"one\u0085two"'),
  'line separator in quotes': described('"one \u2028 two"'),
  'paragraph separator in a block': described('|\n¦  one\u2029¦  two'),
  'line separator after text': described('one\u2028'),
  'colon before a comma in braces': job('tags: {a: b:, c: d}\n'),
  'octal with an underscore': job('timeout_seconds: 0_17\n'),
  'bare tag': job('timeout_seconds: ! 0x10\n'),
  'date that does not exist as a key': job('tags: {2023-02-29: a}\n'),
  'date with a tag as a key': job('tags: {!!str 2024-02-29: a}\n'),

  'anchor with a slash': described('&a/b one'),
  'anchor with an accent': described('&é one'),
  'question mark in braces': job('tags: {a: why?}\n'),
  'colon first in braces': job('tags: {a: :b}\n'),
  'colon on the next line in braces': job('tags: {"a"\n¦  : b}\n'),
  'colon on the next line': job('description\n¦  : one\n'),
  'colon without a key': job('tags:\n¦  : one\n'),
  'reference in braces': job('tags: {a: ${bundle.name}}\n'),
  'text after a bracket': described('[draft] one'),
  'brace never closed': job('tags: {a: b\n¦description: one\n'),
  'quote never closed': job('description: "one\n¦timeout_seconds: 5\n'),
  'quote closed by the next value': job('description: "one\n¦edit_mode: "EDITABLE"\n'),
  'tab on an empty line after text': job('description: one\n¦\t\n'),
  'tab on an empty line after a quote': job('description: "one"\n¦  \t\n'),
  'tab before a comment': job('description: "one"\n\t# two\n'),
  'tab after a dash': job('email_notifications:\n¦  on_failure:\n¦    -\ta@example.com\n'),
  'tab after text in braces': job('tags: {a: b\n\t}\n'),
  'tab first in a block': described('|\n¦  \tone'),
  'tab after a closing marker': job('description: "one"\n---\n\t\n'),
  'wide empty line first in a block': described('|\n¦    \n¦  one'),
  'text after a block mark': described('>=1.0'),
  'version 1.2': job('description: one\n', '%YAML 1.2\n---\n'),
  'unknown directive': job('description: one\n', '%NOTE one\n---\n'),
  'escaped halves': described(String.raw`"\ud83c\udf70"`),
  'escaped half': described(String.raw`"\ud83c"`),
  'escaped slash': described(String.raw`"a\/b"`),
  'unknown escape': described(String.raw`"\d+"`),
  'JSON with escaped halves': json(String.raw`"\ud83c\udf70"`),
  'JSON with an escaped slash': json(String.raw`"a\/b"`),
  'JSON with a tab at its end': json('"one"', '\n\t\n'),
  'non-character': described('"one\uffff"'),
  'line separator in text': described('one\u2028two'),
  'line separator in a comment': described('one # two\u2028three'),
  'key of 1025 characters': job(`tags:\n¦  ${'k'.repeat(1025)}: a\n`),
  'alias as a key': job('description: &d one\n¦tags: {*d : a}\n'),
  'merge of an alias of a list': job('parameters: &p [{name: a, default: b}]\n¦tags: {<<: *p}\n'),
  'number with a stray underscore': described('2024_01_'),
  'text with the tag of a number': described('!!int one'),
};
