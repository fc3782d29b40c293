export const door = `
ALTER TABLE sessions ADD COLUMN "kind" TEXT NOT NULL DEFAULT 'shell';
`;
