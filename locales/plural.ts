/** Code asks for `rows` and passes a count; the files hold `rows_one` and `rows_other`. */
export type WithoutPlural<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;

/**
 * Passed to i18next as the context. Its own plural rules go by the language code, which `cn` is not; and Chinese too
 * words a single record differently, by its name.
 */
export function pluralForm(count: unknown): 'one' | 'other' | undefined {
  return typeof count === 'number' ? (count === 1 ? 'one' : 'other') : undefined;
}
