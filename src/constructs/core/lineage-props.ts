import type { List, Value } from '../../base/value';

/** What a task, a job or a pipeline does to tables and folders. None of it is deployed. */
export interface LineageProps {
  /**
   * The tables (`catalog.schema.table`) and folders (`/Volumes/...` or a cloud URL) that it writes. The list replaces
   * what would be read from its code, and an empty one says that it writes nothing.
   *
   * @default - read from its code where the names are certain, and otherwise unknown
   */
  readonly writes?: Value<List<string>> | null;

  /**
   * The tables and folders that it reads. The list replaces what would be read from its code.
   *
   * @default - read from its code where the names are certain
   */
  readonly reads?: Value<List<string>> | null;
}
