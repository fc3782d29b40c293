import { FORMULA_START } from '@spreadsheets/formulas';

/** Tab-separated, as spreadsheets paste it. No cell can start a formula or spill into its neighbour. */
export function tableText(lines: readonly (readonly string[])[]): string {
  const cell = (text: string): string => {
    const inert = FORMULA_START.test(text) ? `'${text}` : text;
    return /["\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return lines.map((cells) => cells.map(cell).join('\t')).join('\r\n');
}
