import type { Context } from '../requests/context';

/** What domains announce, by name, with the facts of each. The domain that announces one declares it here. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- filled by declaration merging
export interface DomainEvents {}

export type Listeners = { [Name in keyof DomainEvents]?: (facts: DomainEvents[Name], context: Context) => void };

/**
 * Tells the domains above, which a lower one may not import. They hear it at once and in the same transaction, so a
 * listener that throws refuses the change.
 */
export function announce<Name extends keyof DomainEvents>(
  context: Context,
  name: Name,
  facts: DomainEvents[Name],
): void {
  for (const { hears } of context.services.domains) hears?.[name]?.(facts, context);
}
