import type { Construct } from 'constructs';
import type { Value } from '../../../base/value';
import { quoted } from '../../../base/wording';
import type * as api from '../../../schema/generated/api';
import { FAILED } from '../../../synth/props/brands';
import { fail } from '../../../synth/props/convert';
import type { Evaluation } from '../../../synth/props/evaluation';
import { bundleOf, isKind, type WheelNode } from '../../../synth/tree/nodes';
import type { PythonWheel } from '../../core/python-wheel';
import { Task, type TaskProps } from './task';

/** The props of a {@link PythonWheelTask}. Give `wheel`, or `packageName` and a library that has the package. */
export interface PythonWheelTaskProps extends TaskProps, Omit<api.PythonWheelTask, 'packageName'> {
  /**
   * The wheel that has the entry point. It is added to the task's `libraries` or, on serverless, to its environment.
   *
   * @default - `libraries` or the environment installs the package
   */
  readonly wheel?: Value<PythonWheel>;

  /**
   * The name of the installed package that has the entry point, which is not the name of the wheel's file.
   *
   * @default - that of `wheel`; without one, it is required
   */
  readonly packageName?: Value<string>;
}

/**
 * Calls an entry point of a Python wheel. It needs a cluster or a serverless environment.
 *
 * @see https://docs.databricks.com/jobs/python-wheel.html
 */
export class PythonWheelTask extends Task {
  constructor(scope: Construct, id: string, props: PythonWheelTaskProps) {
    super(scope, id, 'python_wheel_task', props);
  }

  /** @internal */
  override _fields(evaluation: Evaluation): object {
    const { wheel: _, ...props } = this._props;
    const wheel = this._wheel(evaluation);
    if (!wheel) return props;
    const own = evaluation.unwrap(props.packageName, this._origin);
    return own ? props : { ...props, packageName: wheel === FAILED ? FAILED : packageNameOf(wheel, evaluation) };
  }

  /** @internal */
  _wheel(evaluation: Evaluation): WheelNode | undefined | typeof FAILED {
    const wheel = evaluation.unwrap(this._props.wheel, this._origin) ?? undefined;
    if (wheel === undefined || wheel === FAILED || isKind(wheel, 'artifact')) return wheel;
    const hint = 'declare one with new PythonWheel(), or name a built file in `libraries`';
    return fail({ evaluation, origin: this._origin }, '`wheel` must be a PythonWheel', hint);
  }
}

function packageNameOf(wheel: WheelNode, evaluation: Evaluation): unknown {
  const name = wheel._props.packageName ?? wheel._project.packageName;
  if (name) return name;
  if (bundleOf(wheel)._seesNoFiles) return wheel.key;
  const message = `no pyproject.toml or setup.py in ${quoted(wheel._folder)} says what the package is called`;
  const hint = "correct `path`, which starts at the bundle's root, or set `packageName`";
  return fail({ evaluation, origin: wheel._origin }, message, hint, 'invalid-value');
}
