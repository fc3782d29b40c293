export type PasswordRule = {
  SECURITY_PASSWORD_MIN_LENGTH: number;
  SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: number;
  SECURITY_PASSWORD_UPPER_CASE: boolean;
  SECURITY_PASSWORD_LOWER_CASE: boolean;
  SECURITY_PASSWORD_NUMBER: boolean;
  SECURITY_PASSWORD_SPECIAL_CHAR: boolean;
};

export interface PasswordRequirement {
  name: 'length' | 'upperCase' | 'lowerCase' | 'number' | 'specialCharacter';
  met: boolean;
  minimumLength: number;
}

/** The requirements in force, each with whether the password meets it. */
export function checkPassword(password: string, rule: PasswordRule, isAdmin: boolean): PasswordRequirement[] {
  const minimumLength = isAdmin ? rule.SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH : rule.SECURITY_PASSWORD_MIN_LENGTH;
  const characterClasses = [
    ['upperCase', rule.SECURITY_PASSWORD_UPPER_CASE, /[A-Z]/],
    ['lowerCase', rule.SECURITY_PASSWORD_LOWER_CASE, /[a-z]/],
    ['number', rule.SECURITY_PASSWORD_NUMBER, /\d/],
    ['specialCharacter', rule.SECURITY_PASSWORD_SPECIAL_CHAR, /[!-/:-@[-`{-~]/],
  ] as const;
  return [
    { name: 'length', met: Array.from(password).length >= minimumLength, minimumLength },
    ...characterClasses
      .filter(([, inForce]) => inForce)
      .map(([name, , pattern]) => ({ name, met: pattern.test(password), minimumLength })),
  ];
}
