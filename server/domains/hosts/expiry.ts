/** What sshd, PAM, `su` and `sudo` say when a password has to be changed before anything else can be done. */
export const PASSWORD_EXPIRED =
  /password (has|is) expired|password change required|required to change your password|^\(?current\)? .*password: *$/im;

export const ACCOUNT_EXPIRED = /account has expired/i;
