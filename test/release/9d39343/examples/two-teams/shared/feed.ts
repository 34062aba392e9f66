import type { Construct } from 'constructs';
import { Duration, FileArrivalTrigger, Job, NotebookTask, type Variable } from 'lakeflow-cdk';

/** The props of a {@link Feed}. */
export interface FeedProps {
  readonly catalog: Variable;
  /** A notebook that appends the files in the widget `folder` to the widget `table`. */
  readonly notebookPath: string;
}

/** A job that loads the files which land in one folder into the raw table of the same name. */
export class Feed extends Job {
  constructor(scope: Construct, name: string, { catalog, notebookPath }: FeedProps) {
    super(scope, name);
    const folder = `/Volumes/${catalog}/raw/landing/${name}/`;
    new FileArrivalTrigger(this, 'landing', { url: folder, waitAfterLastChange: Duration.minutes(5) });
    new NotebookTask(this, 'load', { notebookPath, baseParameters: { folder, table: `${catalog}.raw.${name}` } });
  }
}
