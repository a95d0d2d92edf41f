import { createParser } from 'eventsource-parser';
import { LIMITS } from '@/lib/limits';

export class TooLargeError extends Error {}

/** `response.text()`, but it gives up once the body passes the limit. */
export function readBoundedText(response: Response, limit = LIMITS.replyBytes): Promise<string> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > limit) throw new TooLargeError();
      output.enqueue(chunk);
    },
  });
  // Browsers replace the stream's error with one of their own.
  return new Response(response.body?.pipeThrough(counter)).text().catch((error: unknown) => {
    throw bytes > limit ? new TooLargeError() : error;
  });
}

export interface EventFilter {
  /** Gets the data of each event, and returns the data to pass on, if any. */
  onEvent(data: string, name: string | undefined): string | undefined;
  onEnd(error?: unknown): void;
}

/** An event stream with the data of each event replaced. Ids and retry times pass through, so that it can still resume. */
export function filterEvents(
  body: ReadableStream<BufferSource>,
  filter: EventFilter,
): ReadableStream<Uint8Array> {
  let passed = '';
  const refuse = (): never => {
    // Said at once, or the reader of the stream would first report it as merely cut.
    const error = new TooLargeError();
    filter.onEnd(error);
    throw error;
  };
  const parser = createParser({
    maxBufferSize: LIMITS.replyBytes + 'data: '.length,
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') refuse();
    },
    onRetry: (ms) => (passed += `retry: ${ms}\n\n`),
    onEvent({ id, event, data }) {
      if (data.length > LIMITS.replyBytes) refuse();
      const kept = data === '' ? undefined : filter.onEvent(data, event);
      if (id !== undefined) passed += `id: ${id}\n`;
      if (kept !== undefined)
        passed += `event: ${event ?? 'message'}\ndata: ${kept.replaceAll('\n', '\ndata: ')}\n\n`;
      else if (id !== undefined) passed += 'data:\n\n';
    },
  });
  const events = new TransformStream<string, string>({
    transform(chunk, output) {
      parser.feed(chunk);
      if (passed) output.enqueue(passed);
      passed = '';
    },
  });
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(events.writable)
    .then(
      () => filter.onEnd(),
      (error: unknown) => error instanceof TooLargeError || filter.onEnd(error),
    );
  return events.readable.pipeThrough(new TextEncoderStream());
}
