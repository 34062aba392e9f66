import type { Construct } from 'constructs';
import { Asset, Cron, Duration, Job, NotebookTask, Schedule } from 'lakeflow-cdk';

/** The props of a {@link TableCopy}. */
export interface TableCopyProps {
  readonly source: string;
  readonly target: string;
}

/** A job that copies one table each night, with a notebook that it brings along. The time zone is its user's default. */
export class TableCopy extends Job {
  constructor(scope: Construct, id: string, { source, target }: TableCopyProps) {
    super(scope, id);
    new NotebookTask(this, 'copy', {
      notebookPath: Asset.fromPath('notebooks/copy.py'),
      baseParameters: { source, target },
    });
    new Schedule(this, 'nightly', { cron: Cron.daily({ hour: 4 }).spread(this.key, Duration.hours(1)) });
  }
}
