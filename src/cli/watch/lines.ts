/** How the lines start that a watch prints before and after each run. An editor tells the runs apart by them. */
export const WATCH_LINES = { start: 'lakeflow-cdk is checking', end: 'lakeflow-cdk is watching' };
