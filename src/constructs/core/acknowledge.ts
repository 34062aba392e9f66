import { Construct, type IConstruct } from 'constructs';
import { CallSite } from '../../base/site';
import { Bundle } from './bundle';

/**
 * Silences a rule on a construct and everything below it, or in the whole of a target.
 *
 * It works on errors too, since Databricks lifts limits over time. An id that no rule has is an error, and an
 * acknowledgement that silences nothing is a warning.
 *
 * @param scope - Where the rule is to be silent.
 * @param rule - The rule's id, as diagnostics show it.
 * @param reason - Why the finding is acceptable, for whoever reads the code next.
 */
export function acknowledge(scope: IConstruct, rule: string, reason: string): void {
  if (!Construct.isConstruct(scope)) throw new Error('the first argument of acknowledge() must be a construct');
  if (typeof reason !== 'string' || !reason.trim())
    throw new Error(`acknowledge() needs a reason why '${rule}' is acceptable here`);
  const origin = { site: new CallSite(acknowledge), layer: 'base', construct: scope } as const;
  Bundle.of(scope)._acknowledgements.push({ rule: String(rule), reason, origin });
}
