import type { Span } from './values';

const READS_PASSWORD = String.raw`\s{0,8}\|\s{0,8}(?:sudo -\w{0,4}S|(?:sudo )?(?:passwd\b|[^|;&\n]{0,200}--password-stdin))`;

/**
 * The credential is the last group that took part. Each pattern starts at a fixed word, and either has a bound or cannot
 * run past the next such word: that keeps the time linear.
 */
const SHAPES = [
  // Addresses. A port followed by a path is no password.
  /:\/\/[^\s:/@"']{0,256}:(?!\d{1,5}[/?,"']|\$\{?[A-Z_]+\}?@|\$\()([^\s/]{1,512}|[^\s@"']{1,128})@/dg,
  /:([^\s:]{1,128})@(?:tcp|unix)\(/dg,
  /[?&](?:sig|signature|x-amz-signature|key)=([\w%+/=.-]{8,})/dgi,
  /(?:hooks\.slack\.com\/services|\/open-apis\/bot\/v2\/hook)\/([\w/-]+)/dg,
  // Headers.
  /authorization\\?["']?[:=] {0,8}\\?["']?(?:(?:bearer|basic|token|apikey|negotiate|digest) {1,8}|(?!(?:bearer|basic|token|apikey|negotiate|digest) ))([\w.~+/=:|*-]+)/dgi,
  /\bbearer {1,8}(?!tokens?\b|auth)([\w.~+/=-]{6,})/dgi,
  /\bcookie: {0,8}(?=[\w.-]{1,64}=)([^"'\n`$]+)/dgi,
  // SQL, and OpenSSL's `-passin pass:…`.
  /\b(?:identified(?: with \w{1,64})? (?:by|as)|password(?: for \S{1,128} ?=)?)(?: {1,8}| ?\()(?:'((?:[^'\n]|''){1,256})'|\\?"([^"\n\\]{1,256})\\?"(?=[\s;)"']|$))(?<!\s["'])/dgi,
  // A password that is piped to whatever asks for it.
  /\becho (?:-\w{1,2} )?["']?[\w.-]{1,64}:(?!\$)([^|\n]{1,256}?)["']?\s{0,8}\|\s{0,8}(?:sudo )?chpasswd/dg,
  new RegExp(
    String.raw`\becho (?:-\w{1,2} )?(?:'([^'\n]{1,256})'|"(?!\$)([^"\n]{1,256})"|([^\s|"'$-][^\s|]{0,256}))${READS_PASSWORD}`,
    'dg',
  ),
  // Tokens that say who issued them.
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|hv[sb]\.|pypi-|dckr_pat_)([\w-]{16,})/dg,
  /(?<![\w-])(?:sk-|AIza|npm_(?=[a-zA-Z\d]{36}))([\w-]{32,})/dg,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/dg,
];

/** Its lines may also be joined by `\n`, as in JSON. A short one counts only as the last. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){0,8}((?:(?:\s|\\n){0,8}(?:(?:Proc-Type|DEK-Info): [\w,-]{1,64}|[\w+/=]{32,}|[\w+/=]{1,31}(?=(?:\s|\\n){0,8}-----END))){1,400})/dg;

function spansOf(shape: RegExp, text: string): Span[] {
  const spans: Span[] = [];
  for (let match = shape.exec(text); match; match = shape.exec(text)) {
    const [start, end] = match.indices?.slice(1).findLast(Boolean) ?? [0, 0];
    spans.push({ start, end });
  }
  return spans;
}

/** Credentials that are known by their own form, or by the words around them. */
export const shapedCredentials = (text: string): Span[] => SHAPES.flatMap((shape) => spansOf(shape, text));

export const privateKeys = (text: string): Span[] => spansOf(PRIVATE_KEY, text);
