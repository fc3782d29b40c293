/**
 * The earlier console saved every period of the form, also those that still stood at their defaults. So a stored
 * default was chosen only if the operation log shows that somebody changed the period to it.
 */
export const cleaning = `
WITH defaults (name, days) AS (VALUES
  ('LOGIN_LOG_KEEP_DAYS', '200'), ('TASK_LOG_KEEP_DAYS', '90'), ('OPERATE_LOG_KEEP_DAYS', '200'),
  ('FTP_LOG_KEEP_DAYS', '200'), ('CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS', '30'), ('TERMINAL_SESSION_KEEP_DURATION', '200')
), saves AS MATERIALIZED (
  SELECT changes FROM operation_logs WHERE resource_type = 'settings' AND resource_id = 'clean'
)
DELETE FROM settings WHERE (name, json) IN (
  SELECT name, days FROM defaults WHERE NOT EXISTS (SELECT 1 FROM saves WHERE changes ->> ('$.' || name || '.new') = days)
);
`;
