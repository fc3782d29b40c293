import { lazyPart } from '../ui/lazyPart';

// For actions that come with a list's code. Imported directly, these would make the list wait for every kind of input.

export const FormDialog = lazyPart(async () => ({ default: (await import('./FormDialog')).FormDialog }));

export const TextInput = lazyPart(async () => ({ default: (await import('./inputs/textInputs')).TextInput }));
