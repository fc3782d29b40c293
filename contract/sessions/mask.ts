/** Stands for a credential. It is always as long, so that it tells nothing of what it hides. */
export const MASK = '******';
