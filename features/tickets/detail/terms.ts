import type { TicketDetails, TicketRow } from '@contract/tickets/tickets';

/** What an approver leaves of a request. */
export type Cuts = Partial<Pick<TicketDetails, 'apply_assets' | 'apply_date_expired'>>;

/** The ticket as if it had asked for what an approval would grant: after the earlier levels' cuts, and these. */
export function cutDown(ticket: TicketRow, cuts: Cuts = {}): TicketRow {
  const { meta } = ticket;
  const hosts = cuts.apply_assets ?? meta.approve_assets;
  const isKept = (_: string, place: number): boolean => !hosts || hosts.includes(meta.apply_assets?.[place] ?? '');
  return {
    ...ticket,
    meta: {
      ...meta,
      apply_assets: meta.apply_assets?.filter(isKept),
      apply_assets_display: meta.apply_assets_display?.filter(isKept),
      apply_date_expired: cuts.apply_date_expired ?? meta.approve_date_expired ?? meta.apply_date_expired,
    },
  };
}
