import { programOf } from '../support/code';

describe('SQL', () => {
  const markers = (text) =>
    programOf('q.sql', text)
      .sql.markers.filter(({ isQuoted }) => !isQuoted)
      .map(({ name, isName }) => (isName ? `${name} as a name` : name));

  test.each([
    ['SELECT :a, b = :Day_1 FROM t WHERE c IN (:d) LIMIT :e', ['a', 'Day_1', 'd', 'e']],
    ['SELECT raw:owner, raw :other, a[0]:b, `c`:d, e::int, CAST(f AS STRUCT<g:INT, h : INT>)', []],
    ["SELECT ':a', \"it\\\" :b\", `x``:c`, r'\\', :d -- :e\n/* :f /* :g */ :h */", ['d']],
    ['CREATE FUNCTION f() AS $$ x[:a] $$; label: BEGIN END', []],
    [
      'SELECT * FROM :a JOIN s.:b.t JOIN t_{{c}} JOIN IDENTIFIER(:d)',
      ['a as a name', 'b as a name', 'c as a name', 'd'],
    ],
    ['SELECT trim(a FROM :b), c IS DISTINCT FROM :d FROM read_files(:e); COPY INTO t FROM :f', ['b', 'd', 'e', 'f']],
    ['USE CATALOG {{a}}; USE CATALOG :b; DROP TABLE IF EXISTS {{ c }}', ['a', 'b as a name', 'c as a name']],
    ['INSERT OVERWRITE :a SELECT 1 div :b; MERGE INTO t USING :c', ['a as a name', 'b', 'c as a name']],
    ['SELECT CAST(a AS STRUCT<location :string>)', []],
  ])('%s', (text, expected) => {
    expect(markers(text)).toEqual(expected);
  });

  test.each(["SELECT 'a", 'SELECT `a', 'SELECT /* a'])('%s cannot be read', (text) => {
    expect(programOf('q.sql', text).isSound()).toBe(false);
  });
});
