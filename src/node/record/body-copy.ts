// Reads a copy of a response's body, for the recording. The host has its own bytes, whatever happens here.
import { PassThrough, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { createParser } from 'eventsource-parser';
import { formatBytes, messageOf } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { type Header, headerOf } from '@/core/mcp';
import { readWhole } from '../read-whole';

export interface BodyListener {
  onBody: (text: string) => void;
  onEvent: (text: string, event?: string) => void;
  onGap: (why: string) => void;
}

const TOO_LARGE = `it exceeded ${formatBytes(LIMITS.replyBytes)}`;

/** A stream that is cut off gives what it has. */
function decompressorFor(encoding: string): Transform | undefined {
  if (encoding === 'identity') return new PassThrough();
  if (encoding === 'br') return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });
  return /^((x-)?gzip|deflate)$/.test(encoding)
    ? createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
    : undefined;
}

async function readEvents(bytes: AsyncIterable<Buffer>, { onEvent }: BodyListener): Promise<void> {
  const decoder = new TextDecoder();
  const parser = createParser({
    maxBufferSize: LIMITS.replyBytes,
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw new Error(TOO_LARGE);
    },
    onEvent: ({ data, event }) => onEvent(data, event),
  });
  for await (const chunk of bytes) parser.feed(decoder.decode(chunk, { stream: true }));
}

async function readBody(bytes: AsyncIterable<Buffer>, { onBody }: BodyListener): Promise<void> {
  const whole = await readWhole(bytes, LIMITS.replyBytes);
  if (!whole) throw new Error(TOO_LARGE);
  if (whole.length > 0) onBody(new TextDecoder().decode(whole));
}

/** `end` resolves once the listener has been given everything. */
export function copyBody(
  headers: Header[],
  listener: BodyListener,
): { write: (chunk: Buffer) => void; end: () => Promise<void> } {
  const encoding = headerOf(headers, 'content-encoding')?.toLowerCase() ?? 'identity';
  const bytes = decompressorFor(encoding);
  const read = /^text\/event-stream/i.test(headerOf(headers, 'content-type') ?? '') ? readEvents : readBody;
  const reading = bytes
    ? read(bytes, listener)
    : Promise.reject(new Error(`it is compressed as ${encoding}`));
  const done = reading.catch((error: unknown) => listener.onGap(messageOf(error)));
  return {
    write(chunk) {
      if (bytes?.writable) bytes.write(chunk);
    },
    end() {
      bytes?.end();
      return done;
    },
  };
}
