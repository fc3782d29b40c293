// A row is a record as a list or a read sends it. It is a `type`, as only that counts as JSON. A field is optional
// where one of the two servers, or one kind of call, leaves it out. Times are texts in the wire format.

export type Identified = { id: string };

export type InOrganisation = { org_id: string; org_name: string };

export type Created = { date_created: string; created_by: string | null };

export type Updated = { date_updated: string };

/** The ids at the ends of a relation, each with its name. */
export type LinkRow<End extends string> = { id: number } & Record<End | `${End}_display`, string>;

export type Scheduled = {
  is_periodic: boolean;
  crontab: string | null;
  interval: number | null;
  periodic_display: string;
  /** Why the next run cannot start, or how the last one failed. From the embedded server alone. */
  problem?: string;
};

/** The answer to a call that starts a job: the id of its log. */
export type StartedTask = { task: string };

export type Message = { msg: string };
