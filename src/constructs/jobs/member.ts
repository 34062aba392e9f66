import { Construct } from 'constructs';
import { enclosing, isDeclared, isJob } from '../../synth/tree/nodes';
import type { Job } from './job';

/** The job that a new task or trigger belongs to. Throws if its scope is in none. */
export function jobAround(scope: Construct, className: string): Job {
  const job = Construct.isConstruct(scope) ? enclosing<Job>(scope, isJob) : undefined;
  if (!job) throw new Error(`the first argument of new ${className}() must be a Job or a construct inside one`);
  return job;
}

/**
 * How many stack frames to keep for a task or trigger. They are many, and each frame costs time, even one that is
 * skipped. One that a package puts straight on a job can show the line of that job.
 */
export function stackFramesToKeep(scope: Construct): number | undefined {
  return isDeclared(scope) ? 1 : undefined;
}
