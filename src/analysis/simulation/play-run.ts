import type { Plan, PlannedCall, PlanStep } from './run-plan';

/** What a run needs of the simulation around it. */
export interface Runner<Run> {
  after(millis: number, action: () => void): void;
  /** Starts one run of another job for `caller`, and calls `done` when that is over. */
  call(caller: Run, call: PlannedCall, done: () => void): void;
  end(run: Run): void;
}

/** Starts each step of a run once those that it waits for have finished, and ends the run when none is left. */
export function playRun<Run>(run: Run, plan: Plan, runner: Runner<Run>): void {
  const waiting = plan.map(({ needs }) => needs);
  let running = 1;
  const leave = (): void => {
    if (--running === 0) runner.end(run);
  };
  const launch = ({ millis, call, next }: PlanStep): void => {
    running++;
    const finish = (): void => {
      for (const place of next) if (--waiting[place] === 0) launch(plan[place]);
      leave();
    };
    if (call) playCall(run, call, runner, finish);
    else runner.after(millis, finish);
  };
  for (const step of plan) if (!step.needs) launch(step);
  leave();
}

function playCall<Run>(run: Run, call: PlannedCall, runner: Runner<Run>, finish: () => void): void {
  let { count, lanes } = call;
  const again = (): void => runner.after(0, lane);
  const lane = (): void => {
    if (count-- > 0)
      runner.call(run, call.causes ? { ...call, cause: call.causes[call.count - count - 1] } : call, again);
    else if (--lanes === 0) runner.after(0, finish);
  };
  for (let started = 0; started < call.lanes; started++) lane();
}
