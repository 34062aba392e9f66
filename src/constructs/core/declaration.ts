import { Construct, type IConstruct } from 'constructs';
import { CallSite, describeSite, type Site } from '../../base/site';
import type { Origin } from '../../model/origins';
import { withoutTags } from '../../synth/props/bundle-tags';
import { requireUnread } from '../../synth/tree/guard';
import { PROTOCOL, requireSameProtocol } from '../../synth/tree/protocol';
import type { Target } from './target';

/** What a construct is. It is checked in place of `instanceof`, so that two installed copies of the library mix. */
export type Kind = 'bundle' | 'target' | 'group' | 'variable' | 'artifact' | 'resource' | 'task' | 'trigger';

const KIND = Symbol.for('lakeflow-cdk.kind');

/** The targets that something exists in: the targets themselves, their names, or a test. */
export type OnlyIn = readonly (Target | string)[] | ((target: Target) => boolean);

export function kindOf(value: unknown): Kind | undefined {
  return typeof value === 'object' && value !== null ? (value as { [KIND]?: Kind })[KIND] : undefined;
}

/** The nearest construct at or above `start` that passes `test`. */
export function enclosing<T extends IConstruct>(
  start: IConstruct | undefined,
  test: (construct: T) => boolean,
): T | undefined {
  let construct = start;
  while (construct && !test(construct as T)) construct = construct.node.scope;
  return construct as T | undefined;
}

/** The ids from below `top` down to `construct`, joined by `_`. Groups add nothing. */
export function keyBelow(top: IConstruct, construct: IConstruct): string {
  let key = construct.node.id;
  for (let scope = construct.node.scope; scope && scope !== top; scope = scope.node.scope) {
    if (kindOf(scope) !== 'group') key = `${scope.node.id}_${key}`;
  }
  return withoutTags(key);
}

function checked(scope: Construct, id: string, kind: Kind, name: string): Construct {
  const bundle = Construct.isConstruct(scope) ? enclosing(scope, (found) => kindOf(found) === 'bundle') : undefined;
  if (kind !== 'bundle' && !bundle) {
    throw new Error(`the first argument of new ${name}() must be a Bundle or a construct inside one`);
  }
  if (typeof id !== 'string' || id === '') {
    throw new Error(
      kind === 'bundle'
        ? 'new Bundle() needs a name'
        : `the second argument of new ${name}() must be an id, such as 'orders'`,
    );
  }
  if (kind !== 'bundle' && id in Object.prototype) {
    throw new Error(`'${id}' cannot be a construct id; use another id, and set key: '${id}'`);
  }
  if (bundle) {
    requireSameProtocol(bundle);
    requireUnread(scope, `new ${name}()`);
  }
  const twin = scope?.node.tryFindChild(id) as Partial<Declaration> | undefined;
  if (twin) {
    const first = twin._origin ? `, first at ${describeSite(twin._origin.site)}` : '';
    throw new Error(`the id '${id}' is used twice in ${scope.node.path}${first}; give each construct its own id`);
  }
  return scope;
}

/** An empty stand-in for a bundle, to hold a construct that must not enter the user's tree. */
export function standInFor(bundle: IConstruct): Construct {
  return Object.assign(new Construct(undefined as unknown as Construct, bundle.node.id), {
    [KIND]: 'bundle',
    _protocol: PROTOCOL,
  });
}

/** What all of the library's constructs share: a kind, and the line that made them. */
export abstract class Declaration extends Construct {
  /** @internal */
  readonly _origin: Origin;

  /** @internal */
  protected constructor(scope: Construct, id: string, kind: Kind, site?: Site) {
    super(checked(scope, id, kind, new.target.name), id);
    (this as { [KIND]?: Kind })[KIND] = kind;
    this._origin = {
      site: site ?? new CallSite(new.target),
      layer: 'base',
      construct: this,
    };
  }

  /** @internal */
  get _protocol(): number {
    return PROTOCOL;
  }

  /** @internal The construct whose definition this one is part of, if it is not the bundle. */
  get _owner(): IConstruct | undefined {
    return undefined;
  }
}

export function isConstruct(value: unknown): value is IConstruct {
  return Construct.isConstruct(value);
}
