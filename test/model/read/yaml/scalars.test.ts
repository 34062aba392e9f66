import { originAt } from '../../../../src/model/origins';
import { readYaml } from '../../../../src/model/read/read-yaml';
import { syntaxAt } from '../../../../src/model/read/yaml/syntax';

describe('how a scalar was typed', () => {
  test.each([
    ['2024-02-29', 'timestamp'],
    ['2024-1-2 3:4:5', 'timestamp'],
    ['2024-01-02T03:04:05.5+01:00', 'timestamp'],
    ['!!timestamp "2024-01-02"', 'timestamp'],
    ['*date', 'timestamp'],
    ['2023-02-29', 'neither'],
    ['2024-13-01', 'neither'],
    ['2024-01-02T03:04:05', 'neither'],
    ['2024-01-02 03:04:05Z', 'neither'],
    ['2024-01-02 24:00:00', 'neither'],
    ['"2024-01-02"', 'neither'],
    ['1000000.0', 'float'],
    ['1e3', 'float'],
    ['089', 'float'],
    ['!!float 1', 'float'],
    ['012', 'neither'],
    ['"1.5"', 'neither'],
  ])('%s is %s', (text, type) => {
    const { value } = readYaml(`a: &date 2024-01-02\nb: ${text}\n`, 'x');
    const { timestamp, float } = syntaxAt(originAt(value, 'b'));
    expect({ timestamp, float }).toEqual({ timestamp: type === 'timestamp', float: type === 'float' });
  });
});

describe('numbers', () => {
  test.each([
    ['-012', -12],
    ['0_17', 15],
    ['0x_1F', 31],
    ['1_000.5', 1000.5],
    ['._5', '._5'],
    ['+9223372036854775808', 2 ** 63],
    ['!!bool tRUE', true],
    ['!!null text', null],
  ])('%s is %p', (text, value) => {
    expect(readYaml(`a: ${text}`, 'x').value).toEqual({ a: value });
  });

  test.each(['1__0', '1_', '1_.5', '0b-1', '9223372036854775808'])('%s stops the CLI', (text) => {
    expect(() => readYaml(`a: ${text}`, 'x')).toThrow(`cannot load unquoted ${text}`);
  });
});
