import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Attribute, BerReader, BerWriter, PagedResultsControl, ProtocolOperation, SearchRequest } from 'ldapts';

interface Script {
  /** The uids on a page, counted from 0. Undefined is past the end. */
  page: (index: number) => string[] | undefined;
  /** The result code and text of a bind. */
  bind?: (dn: string) => [code: number, text: string];
}

/** An LDAP server on loopback, for answers that slapd cannot be made to give. It ignores the filter. */
export async function startScriptedDirectory({ page, bind = () => [0, ''] }: Script) {
  function answer(socket: Socket, request: Buffer) {
    const reader = new BerReader(request);
    reader.readSequence();
    const messageId = reader.readInt();
    const operation = reader.readSequence();
    const send = (kind: number, writeBody: (writer: BerWriter) => void, control?: PagedResultsControl) => {
      const writer = new BerWriter();
      writer.startSequence();
      writer.writeInt(messageId);
      writer.startSequence(kind);
      writeBody(writer);
      writer.endSequence();
      if (control) {
        writer.startSequence(ProtocolOperation.LDAP_CONTROLS);
        control.write(writer);
        writer.endSequence();
      }
      writer.endSequence();
      socket.write(writer.buffer);
    };
    const result = (code: number, text: string) => (writer: BerWriter) => {
      writer.writeEnumeration(code);
      writer.writeString('');
      writer.writeString(text);
    };
    if (operation === ProtocolOperation.LDAP_REQ_EXTENSION)
      send(ProtocolOperation.LDAP_RES_EXTENSION, result(2, 'unsupported extended operation'));
    if (operation === ProtocolOperation.LDAP_REQ_BIND) {
      reader.readInt();
      send(ProtocolOperation.LDAP_RES_BIND, result(...bind(reader.readString())));
    }
    if (operation !== ProtocolOperation.LDAP_REQ_SEARCH) return;
    const search = new SearchRequest({ messageId, filter: undefined });
    search.parse(reader, []);
    const index = Number(String((search.controls[0] as PagedResultsControl).value.cookie));
    for (const uid of page(index)) {
      send(ProtocolOperation.LDAP_RES_SEARCH_ENTRY, (writer) => {
        writer.writeString(`uid=${uid}`);
        writer.startSequence();
        new Attribute({ type: 'uid', values: [uid] }).write(writer);
        writer.endSequence();
      });
    }
    const cookie = Buffer.from(page(index + 1) ? String(index + 1) : '');
    send(ProtocolOperation.LDAP_RES_SEARCH, result(0, ''), new PagedResultsControl({ value: { size: 0, cookie } }));
  }

  // The client waits for each answer, so a chunk is one request.
  const server = createServer({ noDelay: true }, (socket) =>
    socket.on('data', (request) => answer(socket, request)).on('error', () => undefined),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    /** The body that points the `ldap` category at it. */
    settings: {
      AUTH_LDAP: true,
      AUTH_LDAP_SERVER_URI: `ldap://127.0.0.1:${(server.address() as AddressInfo).port}`,
      AUTH_LDAP_SEARCH_OU: 'dc=test',
      AUTH_LDAP_SEARCH_FILTER: '(uid=%(user)s)',
      AUTH_LDAP_USER_ATTR_MAP: { username: 'uid' },
    },
    stop: () => once(server.close(), 'close'),
  };
}
