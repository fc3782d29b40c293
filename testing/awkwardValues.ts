const nested = (depth: number) => Array.from({ length: depth }).reduce((inner) => ({ inner }), {});

/** Values that have broken servers: each is wrong for most fields, in its own way. */
export const AWKWARD: any[] = [
  ...[null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 53 + 2, 1e300],
  ...['', ' ', 'x'.repeat(5000), "'; drop table users; --", '%_\\', '"a" OR NEAR(*', '\0', '\ud800', '😀生产'],
  ...[
    '__proto__',
    'constructor',
    'toString',
    '/',
    '../../x',
    '%',
    ',',
    'a\r\nb: c',
    '{{x}}$t(x)',
    '(a+)+$[',
    'NaN',
    '-0',
  ],
  ...['0001-01-01T00:00:00Z', '9998-12-31T23:59:59Z', '2030-02-30', 'http://[', '127.0.0.1:99999'],
  ...[[], [null], [[]], [{}], [''], [1, 'a'], {}, { id: null }, { toString: 1, length: 1e9 }, nested(28)],
];
