export interface Figure {
  name: string;
  value: number;
  unit: 'ms' | 'kB' | 'MB' | '%';
  /** The most that it may be. */
  target?: number;
  /** What the build that `--against` names measured in the same run. */
  before?: number;
  /** How many times as fast as that build it is to be. */
  targetRatio?: number;
  /** What the measured answer held, such as its count. */
  note?: string;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export const formatNumber = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });

const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** `against` adds the columns of a comparison with that commit. */
export function tableHead(against?: string): string {
  const figures = ['Target', 'Measured', ...(against ? [against, 'Ratio'] : [])];
  return `${line(['Measure', ...figures, 'Met', 'Note'])}\n${line(['---', ...figures.map(() => '---:'), '---', '---'])}`;
}

export function tableRow(figure: Figure, against?: string): string {
  const { name, value, unit, target, before, targetRatio, note = '' } = figure;
  const amount = (number: number | undefined): string =>
    number === undefined ? '' : `${formatNumber(number)} ${unit}`;
  // Growth can be nil or less, so it has no ratio.
  const ratio = before === undefined || unit === 'MB' ? undefined : before / value;
  const goals = [
    ...(ratio && targetRatio ? [{ text: `${targetRatio} times`, isMet: ratio >= targetRatio }] : []),
    ...(target ? [{ text: amount(target), isMet: value <= target }] : []),
  ];
  return line([
    name,
    goals.map(({ text }) => text).join(', '),
    amount(value),
    ...(against ? [amount(before), ratio?.toFixed(2) ?? ''] : []),
    goals.map(({ isMet }) => (isMet ? 'yes' : '**no**')).join(', '),
    note,
  ]);
}
