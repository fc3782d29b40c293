/** Somebody or something that a log's filter can name. */
export type LoggedName = {
  id: string;
  /** What to give the filter. */
  value: string;
  label: string;
  /** The record has since been renamed or deleted, or has left the organisation. */
  is_former: boolean;
  /** It once had the very name that was asked for, but that name now stands for somebody else. */
  is_left_out: boolean;
};
