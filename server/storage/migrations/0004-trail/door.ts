export const door = `
ALTER TABLE sessions ADD COLUMN "kind" TEXT NOT NULL DEFAULT 'shell';
ALTER TABLE ftp_logs ADD COLUMN "session_id" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
`;
