import { equal, get, getIn, type JsonMap } from '../base/json';
import { quoted } from '../base/wording';
import { describeOrigin, originOf, setIn } from '../model/origins';
import { objectType } from '../schema/types';
import { convertProps, type PropTable, propsOf } from './props/convert';
import type { Evaluation } from './props/evaluation';
import { applyOverrides } from './props/overrides';
import { ofKind, type WheelNode } from './tree/nodes';

const TABLE: PropTable = {
  name: 'PythonWheel',
  props: propsOf(objectType('Artifact'), ['type', 'path', 'files', 'executable']),
  own: ['path', 'packageName', 'key'],
};

function defineWheel(wheel: WheelNode, evaluation: Evaluation): JsonMap {
  const artifact = convertProps(wheel._props, TABLE, { evaluation, origin: wheel._origin });
  Object.assign(artifact, { type: 'whl', path: wheel._folder, build: artifact.build ?? wheel._project.build });
  return applyOverrides(artifact, wheel, evaluation);
}

/** A target's settings with an entry of `artifacts` for each Python project. */
export function withWheels(settings: JsonMap, evaluation: Evaluation): JsonMap {
  const byFolder = new Map<string, JsonMap>();
  let result = settings;
  for (const wheel of ofKind(evaluation.shared.constructs, 'artifact')) {
    const artifact = defineWheel(wheel, evaluation);
    const twin = byFolder.get(wheel._folder);
    if (equal(twin, artifact)) continue;
    const namesake = getIn(result, ['artifacts', wheel.key]);
    if (twin) {
      const message = `${quoted(get(twin, 'path'))} is built in another way by ${describeOrigin(originOf(twin))}`;
      evaluation.report('conflicting-fields', wheel._origin, message, 'share one PythonWheel');
    } else if (namesake !== undefined) {
      const message = `the artifact ${quoted(wheel.key)} is also declared at ${describeOrigin(originOf(namesake))}`;
      evaluation.report('duplicate-key', wheel._origin, message, 'change one id, or set `key` on the wheel');
    } else {
      byFolder.set(wheel._folder, artifact);
      result = setIn(result, ['artifacts', wheel.key], artifact, wheel._origin);
    }
  }
  return result;
}
