/** Why a cron expression is refused, with what to write instead. */
export class CronError extends Error {
  constructor(
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`${problem}; ${fix}`);
  }
}
