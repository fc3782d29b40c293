import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import type { MessagePort } from 'node:worker_threads';
import { type Failure, packFailure, unpackFailure } from './failures';
import type { Ask, Order } from './orders';

type Port = Pick<MessagePort, 'postMessage'> & { on(event: 'message', listener: (message: Message) => void): unknown };

interface Message {
  id: number;
  isOrder?: boolean;
  content?: unknown;
  /** The content's `stream`, in the form that can change threads. */
  stream?: ReadableStream;
  failure?: Failure;
}

function post(port: Port, message: Message): void {
  const content = message.content as { stream?: Readable } | undefined;
  if (!content?.stream) return port.postMessage(message);
  // An upload that is refused must stay open, or its connection would close before the refusal is sent.
  const stream = ReadableStream.from(content.stream.iterator({ destroyOnReturn: !message.isOrder }));
  port.postMessage({ ...message, content: { ...content, stream: undefined }, stream }, [stream]);
}

const contentOf = ({ content, stream }: Message): unknown =>
  stream ? { ...(content as object), stream: Readable.fromWeb(stream) } : content;

/** One end of the line between two threads. It carries out the other's orders, and returns how to give its own. */
export function openChannel(port: Port, carryOut: (order: Order) => unknown): Ask {
  const waiting = new Map<number, (answer: Message) => void>();
  let lastId = 0;

  async function answer(message: Message): Promise<void> {
    const { id } = message;
    try {
      post(port, { id, content: await carryOut(contentOf(message) as Order) });
    } catch (error) {
      post(port, { id, failure: packFailure(error) });
    }
  }

  port.on('message', (message) => {
    if (message.isOrder) return void answer(message);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });

  return async (order) => {
    const id = (lastId += 1);
    post(port, { id, isOrder: true, content: order });
    const answered = await new Promise<Message>((resolve) => waiting.set(id, resolve));
    if (answered.failure) throw unpackFailure(answered.failure);
    return contentOf(answered) as never;
  };
}
