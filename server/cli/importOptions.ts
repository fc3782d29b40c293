export interface ImportCommand {
  name: 'import-core';
  /** An origin. */
  core: string;
  coreZone?: string;
  isDryRun: boolean;
  dataFolder: string;
}

/** `port` and `host` have defaults, and so are always there. */
const TAKEN_FLAGS = ['data', 'dry-run', 'core-zone', 'port', 'host'];

/** People paste the address of whichever page they have open, so only its origin counts. */
export function coreToImport(words: string[], flags: string[], refuse: (message: string) => Error): string {
  const [text = '', ...surplus] = words;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || surplus.length > 0)
    throw refuse("import-core takes the core's address, such as https://bastion.example.com.");
  if (url.username || url.password)
    throw refuse('The address must hold no credentials: set GATEHOUSE_CORE_USERNAME and GATEHOUSE_CORE_PASSWORD.');
  const stray = flags.find((flag) => !TAKEN_FLAGS.includes(flag));
  if (stray) throw refuse(`--${stray} cannot go with import-core.`);
  return url.origin;
}
