/** The name of the parameter that holds the `position`th table, counted from 1. */
export const tableParameter = (position: number): string => `freshness_table_${position}`;

/**
 * The SQL notebook that checks `count` tables. It holds nothing of the user's: names and the limit are parameters.
 *
 * `IDENTIFIER` takes one constant name, which is why the text depends on the number of tables.
 */
export function freshnessNotebook(count: number): string {
  const sources = Array.from({ length: count }, (_, index) => `:${tableParameter(index + 1)}`).map(
    (table) => `  SELECT ${table} AS name, CAST(max(stamp) AS TIMESTAMP) AS newest
  FROM (SELECT IDENTIFIER(:freshness_column) AS stamp FROM IDENTIFIER(${table}))`,
  );
  return `-- Databricks notebook source
WITH sources AS (
${sources.join('\n  UNION ALL\n')}
),
ages AS (
  SELECT name, unix_seconds(current_timestamp()) - unix_seconds(newest) AS age,
    CAST(:freshness_max_age_seconds AS BIGINT) AS max_age
  FROM sources
),
problems AS (
  SELECT CASE
    WHEN age IS NULL THEN concat(name, ' is empty, or has no value in ', :freshness_column)
    ELSE format_string('%s is %d h %d min old, and may be %d h %d min', name,
      age div 3600, age % 3600 div 60, max_age div 3600, max_age % 3600 div 60)
  END AS problem
  FROM ages
  WHERE age IS NULL OR age > max_age
)
SELECT CASE
  WHEN count(*) = 0 THEN 'Every source is fresh'
  ELSE raise_error(concat('Stale data: ', array_join(array_sort(collect_list(problem)), '; ')))
END AS freshness
FROM problems
`;
}

/** One name as `IDENTIFIER` reads it: in backticks, unless it is a plain word or has them already. */
function quoteName(name: string): string {
  return /^[A-Za-z_]\w*$|^`(?:[^`]|``)+`$/.test(name)
    ? name
    : `\`${name.replace(/\{\{[^{}]*\}\}|`/g, (found) => (found === '`' ? '``' : found))}\``;
}

/** The parts of a dotted name. Dots in backticks, `${...}` and `{{...}}` divide nothing. */
const partsOf = (name: string): string[] =>
  name.match(/(?:`(?:[^`]|``)+`(?=\.|$)|\$\{[^{}]*\}|\{\{[^{}]*\}\}|[^.])+/g) ?? [];

/** A column, or a field of one, with each part quoted as needed. */
export const quoteColumn = (column: string): string => partsOf(column).map(quoteName).join('.');

/** A table's name with each part quoted as needed. With fewer than three parts, a reference holds dots, and is left bare. */
export function quoteTable(table: string): string {
  const parts = partsOf(table);
  return parts.map((part) => (parts.length < 3 && /\$\{|\{\{/.test(part) ? part : quoteName(part))).join('.');
}
