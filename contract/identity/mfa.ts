/** Spaces of any width, invisible marks that come along with a paste, and whatever serves as a hyphen. */
const SEPARATORS = /[\s\p{Cf}\p{Pd}−ー]/gu;

/** The six digits of a code as it was typed or pasted, or undefined if it is no code. */
export function readCode(typed: string): string | undefined {
  // A Chinese input method gives full-width digits.
  const code = typed.normalize('NFKC').replace(SEPARATORS, '');
  return /^\d{6}$/.test(code) ? code : undefined;
}
