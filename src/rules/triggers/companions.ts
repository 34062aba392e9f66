import { get } from '../../base/json';
import { quoted } from '../../base/wording';
import { deployerOf } from '../../model/bundle';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES } from '../built-in';
import { causeParameterOf, identityThatCannotStart } from './companion-of';

/** Rules about the jobs that hold the triggers for which another job has no room. */
export const companionRules: BuiltInRule[] = [
  {
    id: 'companion-cannot-start',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.docs('privileges'),
    summary:
      'A companion runs as an identity that is not the deployer given with `--user`, and has no permission to run its job. Every run of the companion fails.',
    fix: 'Give that identity CAN_MANAGE_RUN in the `permissions` of the job.',
    checkJob(context) {
      const identity = identityThatCannotStart(context);
      const deployer = identity && deployerOf(context.bundle);
      if (!deployer || !isKnownText(identity) || identity.toLowerCase() === deployer.toLowerCase()) return;
      context.report(
        `the companion runs as ${quoted(identity)}, which has no permission to start ${quoted(context.companionOf)}`,
        { at: ['run_as'] },
      );
    },
  },
  {
    id: 'companion-parameter-in-wheel',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.docs('job-parameters'),
    summary:
      'Companions add a job parameter, and a wheel without positional parameters gets each job parameter as a flag. A parser such as argparse refuses a flag that it does not know.',
    fix: 'Set triggerTypeParameter: false on the job with the companions, or let the wheel accept the flag and acknowledge this.',
    needs: ['python_wheel_task'],
    checkTask(context) {
      const wheel = context.task.python_wheel_task;
      const name = wheel && !wheel.parameters?.length && causeParameterOf(context);
      if (name && get(wheel.named_parameters, name) === undefined)
        context.report(`the wheel is also given the flag --${name}, which comes from a companion job`, {
          at: ['python_wheel_task'],
        });
    },
  },
];
