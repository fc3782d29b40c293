import type { Draft } from './draft';
import type { Prompts } from './prompts';
import type { Running } from './running';
import type { Screen } from './screen';

/** All that is known of a session when a line is read. */
export interface Scene {
  screen: Screen;
  draft: Draft;
  prompts: Prompts;
  running: Running;
}
