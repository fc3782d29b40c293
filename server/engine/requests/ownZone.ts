/** This machine's time zone, which `TZ` sets. The hours of login rules and cron expressions are read in it. */
export const OWN_ZONE: string = Intl.DateTimeFormat().resolvedOptions().timeZone;
