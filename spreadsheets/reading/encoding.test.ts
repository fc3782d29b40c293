import { attemptReading, readTable } from '.';

/** Node only decodes these, so its decoder is turned round. */
function encode(text: string, encoding: string) {
  const decoder = new TextDecoder(encoding);
  const codes = new Map<string, number[]>();
  for (let first = 0; first < 256; first += 1) {
    codes.set(decoder.decode(Uint8Array.of(first)), [first]);
    for (let second = 0x40; first > 0x80 && second < 256; second += 1)
      codes.set(decoder.decode(Uint8Array.of(first, second)), [first, second]);
  }
  return Uint8Array.from(
    [...text].flatMap((character) => (character < '\x7f' ? character.charCodeAt(0) : codes.get(character))),
  );
}

const hosts = (comments: string[]) =>
  ['hostname,ip,platform,comment', ...comments.map((comment, at) => `web-${at},192.0.2.1,Linux,${comment}`), ''].join(
    '\r\n',
  );

const knownTitles = ['hostname', 'ip', 'platform', 'comment'];

function read(file: Uint8Array, chosen?: string) {
  const { encoding, rows, isEncodingGuessed } = readTable(file, { knownTitles, encoding: chosen });
  return { encoding, comments: rows.map(({ cells }) => cells[3]), isEncodingGuessed };
}

describe.each([
  ['gb18030', ['生产环境的数据库', '北京机房', '请勿重启']],
  ['big5', ['正式環境的資料庫', '台北機房', '請勿重新啟動']],
  ['shift_jis', ['本番用のサーバー', '東京', '再起動しないでください']],
  ['euc-kr', ['운영 데이터베이스', '서울', '재시작하지 마십시오']],
  ['windows-1251', ['Сервер базы данных', 'Москва', 'не перезагружать']],
  ['windows-1252', ['Büro München', 'données à Genève', 'São Paulo 20°C']],
])('%s', (encoding, comments) => {
  test.each([1, 100])('is recognised in three cells, %i times over', (times) => {
    const cells = Array(times).fill(comments).flat();
    expect(read(encode(hosts(cells), encoding))).toMatchObject({ encoding, comments: cells });
  });

  test('is a guess in one cell, and read right once it is chosen', () => {
    const file = encode(hosts([comments[1]]), encoding);
    expect(read(file).isEncodingGuessed).toBe(true);
    expect(read(file, encoding)).toEqual({ encoding, comments: [comments[1]] });
  });
});

test.each(['plain', 'é', 'entré', '是', '生产', 'Москва', '🙂', '\uFFFD'])('Unicode is right with %s alone', (word) => {
  for (const comments of [[word], [...Array(300).fill('the server of the team and the rest'), word]]) {
    const marked = `\uFEFF${hosts(comments)}`;
    expect(read(Buffer.from(hosts(comments)))).toMatchObject({ encoding: 'utf-8', comments });
    for (const [encoding, file] of [
      ['utf-8', Buffer.from(marked)],
      ['utf-16le', Buffer.from(marked, 'utf16le')],
      ['utf-16be', Buffer.from(marked, 'utf16le').swap16()],
      ['utf-16le', Buffer.from(hosts(comments), 'utf16le')],
    ] as const)
      expect(read(file)).toEqual({ encoding, comments, isEncodingGuessed: false });
  }
});

test('ASCII is no guess', () => {
  expect(read(Buffer.from(hosts(['plain'])))).toMatchObject({ encoding: 'utf-8', isEncodingGuessed: false });
});

test('Windows-1252 keeps its euro sign and its quotes', () => {
  expect(read(Buffer.from(hosts(['\x93the rent\x94 of 5 \x80']), 'latin1')).comments).toEqual(['“the rent” of 5 €']);
});

test('bytes that do not decode are refused, with the encoding', () => {
  const whole = Buffer.from(hosts(['生产环境的数据库', '?', '北京机房']));
  const refusal = { problem: 'encoding', details: { encoding: 'UTF-8' } };
  const broken = whole.map((byte) => (byte === 0x3f ? 0xe9 : byte));
  expect(attemptReading(broken, { knownTitles })).toEqual(refusal);
  expect(attemptReading(whole.subarray(0, -3), { knownTitles })).toEqual(refusal);
  expect(attemptReading(broken, { knownTitles, encoding: 'big5' })).toMatchObject({ details: { encoding: 'BIG5' } });
});
