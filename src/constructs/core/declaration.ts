import { Construct, type IConstruct } from 'constructs';
import { CallSite, describeSite, type Site } from '../../base/site';
import type { Origin } from '../../model/origins';
import { withoutTags } from '../../synth/props/bundle-tags';
import { snapshot } from '../../synth/props/snapshot';
import { requireUnread } from '../../synth/tree/guard';
import { enclosing, type GivenProps, isKind, KIND, keyBelow, type NodeKind } from '../../synth/tree/nodes';
import { PROTOCOL, requireSameProtocol } from '../../synth/tree/protocol';
import type { Target } from './target';

/** The targets that something exists in: the targets themselves, their names, or a test. */
export type OnlyIn = readonly (Target | string)[] | ((target: Target) => boolean);

function checked(scope: Construct, id: string, kind: NodeKind, name: string): Construct {
  const bundle = Construct.isConstruct(scope) ? enclosing(scope, (found) => isKind(found, 'bundle')) : undefined;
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

/** What all of the library's constructs share: a kind, props, and the line that made them. */
export abstract class Declaration extends Construct {
  /** @internal */
  readonly _origin: Origin;
  /** @internal */
  readonly _props: GivenProps;

  /** @internal */
  protected constructor(scope: Construct, id: string, kind: NodeKind, props?: object, site?: Site) {
    super(checked(scope, id, kind, new.target.name), id);
    (this as { [KIND]?: NodeKind })[KIND] = kind;
    this._origin = {
      site: site ?? new CallSite(new.target),
      layer: 'base',
      construct: this,
    };
    this._props = snapshot({ ...props });
  }

  /** @internal */
  get _protocol(): number {
    return PROTOCOL;
  }
}

/** A construct's `key` prop, or else its ids below `top`. It has to be plain text, since references are built from it at once. */
export function keyOf(construct: IConstruct, key: unknown, top = construct.node.root): string {
  if (key === undefined) return keyBelow(top, construct);
  if (typeof key === 'string') return withoutTags(key);
  throw new Error('`key` must be a plain string, the same in every target');
}
