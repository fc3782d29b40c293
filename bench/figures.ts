export interface Figure {
  name: string;
  value: number;
  unit: 'ms' | 'MB';
  target?: number;
  /** What the measured answer held, such as its count. */
  note?: string;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export const formatNumber = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });

export const TABLE_HEAD = '| Measure | Target | Measured | Met | Note |\n| --- | ---: | ---: | --- | --- |';

export function tableRow({ name, value, unit, target, note = '' }: Figure): string {
  const [goal, met] = target ? [`${formatNumber(target)} ${unit}`, value <= target ? 'yes' : '**no**'] : ['', ''];
  return `| ${name} | ${goal} | ${formatNumber(value)} ${unit} | ${met} | ${note} |`;
}
