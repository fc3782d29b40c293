import { readableName } from './NameParts';

test.each([
  ['Ann Lee(ann)', 'Ann Lee · ann'],
  ['web-1(2001:db8::1)', 'web-1 · 2001:db8::1'],
  ['root(root)', 'root'],
  ['deploy(*)', 'deploy'],
  ['Ann (ops)(ann)', 'Ann (ops) · ann'],
  ['Ann (ops)', 'Ann (ops)'],
  ['(ann)', '(ann)'],
])('%s reads as %s', (wire, text) => expect(readableName(wire)).toBe(text));
