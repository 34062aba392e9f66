import { asMember } from '../../../src/analysis/project/neighbours';
import { ProjectTarget } from '../../../src/analysis/project/project-target';
import { memoByText } from '../../../src/base/memo';
import { loadYaml } from '../../../src/project/load';
import { ALWAYS } from '../../../src/rules/catalogue';
import { runRules } from '../../../src/rules/engine/built-in-rules';
import { objectType, resourceType } from '../../../src/schema/types';
import { folder } from '../../support';
import { CASES } from '../cases';
import { filesOf } from '../cases/inputs';

test('a rule finds nothing in a resource that lacks what it needs', () => {
  const always = ALWAYS.map((rule) => ({ ...rule, needs: undefined }));
  const inputs = Object.values(CASES).flatMap((cases) => cases.map(([, , wrong]) => wrong));
  let count = 0;
  for (const input of inputs.filter((one) => JSON.stringify(one).length < 20_000)) {
    const bundle = loadYaml(folder(filesOf(input)));
    const { source } = bundle;
    for (const resolution of bundle.resolutions()) {
      const project = memoByText(
        (name = resolution.bundle.target.name) =>
          new ProjectTarget(name, [asMember({ source, bundle: bundle.model(name) })]),
      );
      const found = (rules) =>
        runRules(rules, source, resolution, { now: new Date('2027-01-01'), project }).map(
          ({ rule, path }) => `${rule} ${path}`,
        );
      const asked = found(ALWAYS);
      expect(asked).toEqual(found(always));
      count += asked.length;
    }
  }
  expect(count).toBeGreaterThan(500);
});

test('each need is something that a resource can have', () => {
  const kinds = [...objectType('Resources').fields.keys()];
  const types = [...kinds.map(resourceType), objectType('Task'), objectType('TriggerConfiguration')];
  const fields = types.flatMap((type) => [...type.fields.keys(), ...type.hidden.keys()]);
  const others = new Set(
    ALWAYS.flatMap(({ needs = [] }) => needs).filter((one) => ![...kinds, ...fields].includes(one)),
  );
  expect([...others].sort()).toEqual(['a check of freshness', 'a local path', 'braces', 'code']);
});
