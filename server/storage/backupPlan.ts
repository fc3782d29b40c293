/**
 * A backup holds every secret and key, so where it goes, what opens it and how many are kept is for whoever runs the
 * server to say. The console can change none of it.
 */
export interface BackupPlan {
  folder: string;
  crontab: string;
  keep: number;
  /** The arguments with which Node runs this program. */
  program: readonly string[];
}
