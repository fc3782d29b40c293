/** Whether one letter is wrong, missing or too many, or two neighbours have changed places. */
export function isOneTypoApart(typed: string, meant: string): boolean {
  if (typed === meant || Math.abs(typed.length - meant.length) > 1) return false;
  let same = 0;
  while (typed[same] === meant[same]) same += 1;
  const restsAgree = (ofTyped: number, ofMeant: number): boolean =>
    typed.slice(same + ofTyped) === meant.slice(same + ofMeant);
  const isSwap = typed[same] === meant[same + 1] && typed[same + 1] === meant[same] && restsAgree(2, 2);
  return isSwap || restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1);
}

/** A word with a digit is a record's name, and a very short one is a typo away from too many others. */
export const mayBeTypo = (word: string): boolean => /^(?:[a-z]{3,}|\p{Script=Han}{4,})$/u.test(word);
