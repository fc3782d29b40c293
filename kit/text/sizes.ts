import { type Language, LOCALES } from '@contract/text/language';

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

export function sizeText(bytes: number, language: Language): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes || 1) / 10));
  return `${(bytes / 1024 ** power).toLocaleString(LOCALES[language], { maximumFractionDigits: 1 })} ${UNITS[power]}`;
}
