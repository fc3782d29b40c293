/** A title or the like, a colour or cursor move, and the short escapes. Node's own stripper garbles titles. */
const ESCAPES = /\x1b(?:[\]P_^][^\x07\x1b]*(?:\x07|\x1b\\)?|\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/g;

/** What a host printed, without what steers the terminal. */
export const withoutEscapes = (output: string): string => output.replace(ESCAPES, '');
