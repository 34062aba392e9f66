import { execFileSync } from 'node:child_process';
import { shellWord } from '../../src/base/shell';

test('a shell reads a word back as the text that it was', () => {
  const texts = [
    '',
    'a b',
    "it's",
    '$HOME',
    '`pwd`',
    '$(pwd)',
    'a;b',
    '*',
    '~',
    '#',
    'a\nb',
    'a\n',
    '\\',
    '"',
    '{a,b}',
    'é',
  ];
  const script = `printf '%s\\0' ${texts.map(shellWord).join(' ')}`;
  expect(execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(texts);
});

test('a plain word has no quotes', () => {
  expect(['load_orders', 'teams/a-b', '123'].map(shellWord)).toEqual(['load_orders', 'teams/a-b', '123']);
});

test('a word with control characters stays on its line, and cannot steer a terminal', () => {
  const text = "it's\\\n\u001b[0m\u00851\u2028";
  expect(shellWord(text)).toMatch(/^[ -~]+$/);
  expect(execFileSync('bash', ['-c', `printf %s ${shellWord(text)}`], { encoding: 'utf8' })).toBe(text);
});
