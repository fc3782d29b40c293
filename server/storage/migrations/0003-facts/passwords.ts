/** Earlier consoles saved a whole page of settings, so the old default counts as chosen only where the log says so. */
export const passwords = `
DELETE FROM settings
WHERE name IN ('SECURITY_PASSWORD_MIN_LENGTH', 'SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH') AND json = '6'
  AND NOT EXISTS (
    SELECT 1 FROM operation_logs WHERE resource_type = 'settings' AND instr(changes, '"' || settings.name || '"')
  );
`;
