import { lazyPart } from '../ui/lazyPart';
import type * as Dialog from './FormDialog';
import type * as Inputs from './inputs/textInputs';

// For actions that come with a list's code. Imported directly, these would make the list wait for every kind of input.
// Each takes its original's type, since `lazyPart` cannot pass a type parameter on.

export const FormDialog = lazyPart(async () => ({
  default: (await import('./FormDialog')).FormDialog,
})) as unknown as typeof Dialog.FormDialog;

export const TextInput = lazyPart(async () => ({
  default: (await import('./inputs/textInputs')).TextInput,
})) as unknown as typeof Inputs.TextInput;
