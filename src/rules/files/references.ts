import { describePath, findCycles } from '../../base/graph';
import {
  addTo,
  asMap,
  eachString,
  entriesOf,
  get,
  getIn,
  groupBy,
  hasBraces,
  isContainer,
  type Path,
} from '../../base/json';
import { memo } from '../../base/memo';
import { didYouMean, didYouMeanKey, nearest, slipOf } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { mendReference } from '../../model/mends';
import { type FoundReference, findReferences, isReferable, referableKey } from '../../model/references';
import { INLINED_FIELDS } from '../../model/resolve/local-files';
import { SINCE } from '../../schema/cli-changes';
import { referableFields } from '../../schema/output-fields';
import { inBundleNames, isTerraformOnly } from '../../schema/terraform-names';
import { childType, objectType, type Type } from '../../schema/types';
import { cliOf } from '../../schema/unknown-names';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

const ROOTS = ['var', 'bundle', 'workspace', 'resources', 'artifacts', 'variables'];
const UNCLOSED = /(?<!\$)\$\{(?:var|bundle|workspace|resources)\.[\w.[\]-]{0,200}(?=$|[/"',]|\s(?![^{}]{0,200}\}))/;

interface LeftoverReference extends FoundReference {
  readonly at: Path;
}

/** The references that are still in the resources once everything known offline has been put in. */
const leftovers = memo((bundle: ResolvedBundle): LeftoverReference[] => {
  const found: LeftoverReference[] = [];
  const visit = (text: string, path: Path): void => {
    const unclosed = UNCLOSED.exec(text)?.[0];
    const references = [
      ...findReferences(text),
      ...(unclosed ? [{ text: unclosed, path: unclosed.slice(2).split('.'), valid: false }] : []),
    ];
    if (path[1] === 'volumes' && path[3] === 'volume_path') return; // It only repeats the volume's other fields.
    const field = INLINED_FIELDS.get(String(path[1]));
    // In the text of a file, anything but a reference to a resource is a matter for the rule on such files.
    const isFile = field !== undefined && path[3] === field && getIn(bundle, [...path.slice(0, 3), 'file_path']);
    for (const reference of isFile
      ? references.filter((one) => one.valid && one.path[0] === 'resources')
      : references) {
      // What is known at deploy time is in every name of a development target, and is no finding.
      if (!reference.valid || !['var', 'bundle', 'workspace'].includes(String(reference.path[0])))
        found.push({ ...reference, at: [...path] });
    }
  };
  for (const [kind, resources] of Object.entries(bundle.resources)) {
    for (const [key, resource] of entriesOf<object>(resources))
      if (hasBraces(resource)) eachString(resource, '${', visit, ['resources', kind, key]);
  }
  return found;
});

/** The first step below a field that looks like a slip of one that the schema has there, with that one. */
function slipBelow(type: Type, [step, ...rest]: Path): [written: string, meant: string] | undefined {
  if (step === undefined) return undefined;
  if (type.kind !== 'object' || type.fields.has(String(step))) return slipBelow(childType(type, step), rest);
  const meant = slipOf(String(step), type.fields.keys());
  return meant === undefined ? undefined : [String(step), meant];
}

function checkTerraformOnly({ bundle, report }: TargetContext, { text, path, at }: LeftoverReference): void {
  const [, kind, key, field] = path;
  const link = `write the link out, as in https://<host>/${kind === 'clusters' ? 'compute/' : ''}${kind}/\${resources.${kind}.${key}.id}`;
  report(`${text} refers to a field that only Terraform has, which the direct engine refuses`, {
    at,
    hint: field === 'url' ? link : 'refer to a field of the bundle, or write the value out',
    severity: bundle.bundle?.engine === 'terraform' ? 'warning' : undefined,
  });
}

/** A slip of a known name is an error. Any other name may be newer than what we know. */
function checkField(context: TargetContext, reference: LeftoverReference): void {
  const { bundle, source, report } = context;
  const { text, path, at } = reference;
  const [, kind, key] = path.map(String);
  const inside = inBundleNames(kind, path.slice(3));
  const field = String(inside[0] ?? '');
  const type = source.schema.resourceType(kind);
  const fields = referableFields(kind, type);
  if (!fields || (field && getIn(bundle.resources, [kind, key, ...inside]) !== undefined)) return;
  if (fields.includes(field)) {
    const [written, meant] = slipBelow(childType(type, field), inside.slice(1)) ?? [];
    if (meant)
      report(`${text} refers to ${quoted(written)}, which is no field there`, { at, hint: `did you mean '${meant}'?` });
    return;
  }
  const isCertain = !field || slipOf(field, fields) !== undefined;
  if (!isCertain && bundle.bundle?.engine === 'terraform') return;
  report(`${text} refers to no field of ${quoted(key)}${isCertain ? '' : ` that ${cliOf(source.schema)} knows`}`, {
    at,
    hint: didYouMean(field, fields, `write \${resources.${kind}.${key}.id} for its id`),
    severity: isCertain ? undefined : 'warning',
  });
}

function checkResourceReference(context: TargetContext, reference: LeftoverReference): void {
  const { bundle, source, partial, report } = context;
  const { text, path, at } = reference;
  const [, kind, key] = path.map(String);
  const entries = get(bundle.resources, kind);
  if (get(entries, key) === undefined) {
    if (partial) return;
    const elsewhere = source.targets.some(({ name }) =>
      getIn(source.document, ['targets', name, 'resources', kind, key]),
    );
    const kinds = [...objectType('Resources').fields.keys()];
    const hint = elsewhere
      ? 'add it to this target, or leave out what refers to it'
      : entries || kinds.includes(kind)
        ? didYouMeanKey(key ?? '', asMap(entries), 'define it, or correct the key')
        : didYouMean(kind ?? '', kinds, 'correct the type');
    report(`${text} refers to a resource that ${elsewhere ? 'only other targets have' : 'is not defined'}`, {
      at,
      hint,
      mend: elsewhere ? undefined : mendReference(text, key ?? '', () => Object.keys(asMap(entries))),
    });
  } else if (isTerraformOnly(kind, String(path[3]))) checkTerraformOnly(context, reference);
  else checkField(context, reference);
}

/** The root that a reference with an unknown one was probably meant to have. */
function meantRoot({ path }: FoundReference, bundle: ResolvedBundle): string | undefined {
  const variable = get(bundle.variables, path[0]);
  if (variable !== undefined && (path.length === 1 || isContainer(get(variable, 'default')))) return `var.${path[0]}`;
  if (path.length < 2) return undefined;
  return objectType('Resources').fields.has(String(path[0]))
    ? `resources.${path[0]}`
    : nearest(String(path[0]), ROOTS)?.replace('variables', 'var');
}

/** The references that people expect and that do not exist, and what to write for each. */
const EXPECTED: readonly (readonly [form: RegExp, instead: string])[] = [
  [/^\$\{(?:targets?|environment)(?:\.name)?\}$/, '${bundle.target}'],
  [/^\$\{target\.mode\}$/, '${bundle.mode}'],
  [/^\$\{(current_user\.\w+)\}$/, '${workspace.$1}'],
  [/^\$\{(job\.(?:id|name|run_id|parameters\.\w+|start_time\.\w+)|tasks\.\w+\.values\.\w+)\}$/, '{{$1}}'],
];

/** What a reference with an unknown root was probably meant to be. */
function meantBy(reference: FoundReference, bundle: ResolvedBundle): string | undefined {
  const { text, path } = reference;
  const [form, instead] =
    (get(bundle.variables, path[0]) === undefined && EXPECTED.find(([one]) => one.test(text))) || [];
  if (form && instead) return text.replace(form, instead);
  const root = meantRoot(reference, bundle);
  return root && text.replace(String(path[0]), () => root);
}

/** How to get what a reference with an unknown root asks for. */
function asReference([root, name]: Path): string {
  if (name === undefined)
    return `for a shell variable write $${root}; for a bundle variable, declare it and write \${var.${root}}`;
  return root === 'env'
    ? `declare a variable, write \${var.${name}}, and set BUNDLE_VAR_${name} for the deploy`
    : 'start it with var, bundle, workspace or resources';
}

/** The step of a deploy that a place belongs to. Permissions and grants are set apart, after their resource exists. */
function stepOf([, kind, key, field]: Path): string {
  return field === 'permissions' || field === 'grants' ? `${kind}.${key}.${field}` : `${kind}.${key}`;
}

const foreign = (bundle: ResolvedBundle): LeftoverReference[] =>
  leftovers(bundle).filter(({ valid, path }) => valid && !ROOTS.includes(String(path[0])));

/** Rules about `${...}`. Those to variables are checked as they are replaced. */
export const referenceRules: BuiltInRule[] = [
  {
    id: 'unknown-reference',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary:
      'A `${...}` points at a resource, artifact or field that the target does not have. The CLI finds out only at deploy. The direct engine has no `url` of a job, pipeline or cluster. An unknown field that is no plain slip is a warning.',
    fix: 'Correct the path, or add what it refers to.',
    checkBundle(context) {
      const { bundle, report } = context;
      for (const reference of leftovers(bundle).filter(({ valid }) => valid)) {
        const { text, path, at } = reference;
        if (path[0] === 'resources') checkResourceReference(context, reference);
        if (path[0] === 'artifacts' && get(bundle.artifacts, path[1]) === undefined && !context.partial)
          report(`${text} refers to an artifact that is not defined`, { at });
      }
      for (const reference of foreign(bundle)) {
        const meant = meantBy(reference, bundle);
        if (meant) report(`${reference.text} refers to nothing`, { at: reference.at, hint: `write ${meant}` });
      }
    },
  },
  {
    id: 'shell-variable',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary: 'Text such as `${HOME}` is taken for a bundle reference, and the deploy fails.',
    fix: `Write \`$HOME\`, without braces, or \`$\${HOME}\` from CLI ${SINCE.escape}.`,
    checkBundle({ bundle, report }) {
      if (bundle.bundle?.engine === 'terraform') return; // Terraform has expressions and an escape of its own.
      for (const reference of foreign(bundle).filter((one) => !meantBy(one, bundle))) {
        const { text, path, at } = reference;
        const hint = `${asReference(path)}; for this very text, write $${text}, which needs CLI ${SINCE.escape}`;
        report(`${text} is taken for a bundle reference, and refers to nothing`, { at, hint });
      }
    },
  },
  {
    id: 'malformed-reference',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      'Text that is meant as a reference is not one, so it is deployed as it stands. Names such as `01_load` or `a_` cannot be referred to.',
    fix: 'Use names that start with a letter and end with a letter or digit, with no spaces or defaults.',
    checkBundle({ bundle, resolution, report }) {
      for (const { text, path, valid, at } of leftovers(bundle)) {
        if (valid || path.length < 2 || !ROOTS.includes(String(path[0]).trim())) continue;
        const name = path
          .map(String)
          .find((step) => /^[\p{L}\p{N}_-]+$/u.test(step) && !isReferable(step) && !/^\d+$/.test(step));
        const hint = !text.endsWith('}')
          ? 'close it with }'
          : name
            ? `rename ${quoted(name)}, for example to ${quoted(referableKey(name, 'key'))}`
            : undefined;
        const isByCli = !String(getIn(resolution.declared, at.slice(1)) ?? text).includes(text);
        const subject = isByCli ? `the CLI turns this name into ${quoted(text)}, which` : quoted(text);
        report(`${subject} is not a reference that the CLI can read, so it stays as text`, { at, hint });
      }
    },
  },
  {
    id: 'reference-cycle',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary:
      'Variables or resources refer to each other in a circle, as when two jobs run each other, or a job refers to itself.',
    fix: 'Break the circle. For its own name or id, a job can use `{{job.name}}` and `{{job.id}}`.',
    checkBundle({ bundle, report }) {
      const outgoing = groupBy(
        leftovers(bundle).filter(({ valid, path }) => valid && path[0] === 'resources'),
        ({ at }) => stepOf(at),
      );
      const needs = new Map([...outgoing].map(([id, references]) => [id, references.map(({ path }) => stepOf(path))]));
      for (const { path } of [...outgoing.values()].flat())
        if (stepOf(path) !== stepOf(path.slice(0, 3))) addTo(needs, stepOf(path), stepOf(path.slice(0, 3)));
      for (const cycle of findCycles(needs)) {
        const [{ at }] = cycle.flatMap(
          (id, index) => outgoing.get(id)?.filter(({ path }) => stepOf(path) === cycle[index + 1]) ?? [],
        );
        const what = at.includes('run_job_task') ? 'jobs run each other' : 'resources refer to each other';
        report(`${what} in a circle, so none can be created first: ${describePath(cycle)}`, { at });
      }
    },
  },
];
