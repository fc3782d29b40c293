import type { Context } from './context';
import { refusal } from './errors';

/** The whole body of a route that `takesUpload`. Call it in `prepare`. */
export async function readUpload({ request: { upload }, t }: Context, largestBytes: number): Promise<Buffer> {
  if (!upload) throw refusal(415, 'unsupported_media_type', t('error.needsFile'));
  const chunks: Buffer[] = [];
  let size = 0;
  // Destroying the stream would close the connection before the refusal is sent.
  for await (const chunk of upload.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > largestBytes)
      throw refusal(413, 'too_large', t('error.tooLarge', { megabytes: largestBytes / 1024 / 1024 }));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The fields and files of a multipart body. */
export async function readForm(context: Context, largestBytes: number): Promise<FormData> {
  const body = new Uint8Array(await readUpload(context, largestBytes));
  try {
    return await new Response(body, {
      headers: { 'content-type': context.request.headers['content-type'] ?? '' },
    }).formData();
  } catch {
    throw refusal(400, 'parse_error', context.t('error.malformedForm'));
  }
}
