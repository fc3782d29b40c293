/** One password or key that an account has, may have, or once had. */
export type SecretVersionRow = {
  kind: 'password' | 'private_key';
  secret: string;
  /** Empty unless the key is encrypted. */
  passphrase: string;
  state: 'current' | 'unconfirmed' | 'earlier';
  origin: string;
  origin_display: string;
  created_by: string;
  /** Null where it is not known. */
  date_created: string | null;
  date_replaced: string | null;
};

export type SecretHistory = { versions: SecretVersionRow[] };
