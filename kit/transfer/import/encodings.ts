const NAMES: Readonly<Record<string, string>> = {
  'utf-8': 'UTF-8',
  gb18030: 'GB18030 (GBK)',
  big5: 'Big5',
  shift_jis: 'Shift JIS',
  'euc-kr': 'EUC-KR',
  'windows-1251': 'Windows-1251',
  'windows-1252': 'Windows-1252',
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
};

export const encodingName = (encoding: string): string => NAMES[encoding] ?? encoding.toUpperCase();

/** Those that are offered. A file may be found to be in yet another. */
export const encodingsWith = (found: string | undefined): string[] => [
  ...new Set([...Object.keys(NAMES), found ?? 'utf-8']),
];
