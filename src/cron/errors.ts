/** Why a cron expression is refused, with what to write instead. */
export class CronError extends Error {
  constructor(
    expression: string,
    readonly problem: string,
    readonly fix: string,
  ) {
    super(`cron '${expression.length > 120 ? `${expression.slice(0, 117)}...` : expression}' ${problem}; ${fix}`);
    this.name = 'CronError';
  }
}
