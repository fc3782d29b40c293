// A flow from before keeps taking what it took.
export const asking = `
ALTER TABLE ticket_flows ADD COLUMN "longest_hours" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ticket_flows ADD COLUMN "needs_reason" TEXT NOT NULL DEFAULT 'never';
`;
