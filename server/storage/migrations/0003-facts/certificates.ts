export const certificates = `
ALTER TABLE host_keys ADD COLUMN "service" TEXT NOT NULL DEFAULT 'ssh';
`;
