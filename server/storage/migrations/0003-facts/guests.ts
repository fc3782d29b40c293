const withoutEarlierHosts = (log: string): string => `
UPDATE ${log} SET organisations = (
  SELECT json_group_object(key, value) FROM json_each(${log}.organisations) WHERE NOT EXISTS (
    SELECT 1 FROM guests WHERE guests.user = ${log}.user_id AND guests.org = key AND joined > ${log}.datetime
  )
) WHERE EXISTS (SELECT 1 FROM guests WHERE guests.user = ${log}.user_id AND joined > ${log}.datetime);`;

/**
 * A user's own organisations are the first that they joined, and any that a system admin or the server put them in.
 * To the others they were invited, and those lose sight of what happened before. It needs the ids from the logs' step.
 */
export const guests = `
ALTER TABLE organisation_members ADD COLUMN "is_guest" INTEGER NOT NULL DEFAULT 0;

CREATE TEMP TABLE arrivals AS
  SELECT user, org, min(rowid) AS position, NULL AS joined, 0 AS is_placed FROM organisation_members
  WHERE user IN (SELECT user FROM organisation_members GROUP BY user HAVING count(DISTINCT org) > 1)
  GROUP BY user, org;
CREATE INDEX temp.arrivals_by_user ON arrivals (user);
UPDATE arrivals SET (joined, is_placed) = (
  SELECT datetime, operation_logs.username = '' OR user_id IN (SELECT id FROM users WHERE role = 'Admin')
  FROM operation_subjects JOIN operation_logs ON operation_logs.id = entry
  WHERE subject = arrivals.user AND operation_subjects.org_id = arrivals.org AND resource_type = 'organisationMembers'
  ORDER BY datetime LIMIT 1
);

CREATE TEMP TABLE guests AS
  SELECT user, org, joined FROM (
    SELECT *, row_number() OVER (PARTITION BY user ORDER BY joined NULLS FIRST, position) AS rank FROM arrivals
  ) WHERE rank > 1 AND is_placed IS NOT 1;
CREATE INDEX temp.guests_by_user ON guests (user);
UPDATE organisation_members SET is_guest = 1 WHERE (user, org) IN (SELECT user, org FROM guests);
${withoutEarlierHosts('login_logs')}
${withoutEarlierHosts('password_change_logs')}
DELETE FROM operation_subjects WHERE (subject, org_id) IN (SELECT user, org FROM guests) AND EXISTS (
  SELECT 1 FROM operation_logs WHERE operation_logs.id = entry AND operation_logs.org_id != operation_subjects.org_id
    AND resource_type IN ('users', 'loginRules')
);
DROP TABLE arrivals;
DROP TABLE guests;
`;
