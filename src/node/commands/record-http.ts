// A recording proxy between a host and its HTTP server. It runs until Ctrl+C.
import { createServer } from 'node:http';
import { webUrl } from '@/core/mcp';
import { RECORDING_FORMAT, HTTP_RECORDING_NOTE } from '@/engines/recording/constants';
import { EXIT, exitOnInterrupt } from '../exit-codes';
import { HttpRecorder } from '../record/http-recorder';
import { RecordingFile } from '../record/recording-file';
import { redactedAddress } from '../record/traffic-redactor';
import { listen, LOOPBACK } from '../serve/listen';
import { readTargets } from '../target';
import { print, warn } from '../terminal';

/** Apart from the page's ports, since the browser keeps its work by port. */
const FIRST_PORT = 6380;

export async function recordHttp(
  path: string,
  typed: string,
  command: string[] | undefined,
  wanted?: number,
): Promise<void> {
  const { chosen } = await readTargets(typed, command, {});
  const url = webUrl(chosen?.address ?? '');
  if (!url) throw new Error('Name an HTTP server, as in: mcp-lab record FILE http://localhost:3000/mcp');
  const server = createServer();
  const port = await listen(server, wanted, FIRST_PORT);
  try {
    if (/^(localhost|127\.0\.0\.1)$/.test(url.hostname) && url.port === String(port))
      throw new Error(`Port ${port} is the server’s own. Choose another with --port.`);
    const file = new RecordingFile(path, warn, { isRequired: true });
    const recorder = new HttpRecorder(url, file);
    file.add(
      { type: 'start', url: redactedAddress(url.href) },
      { format: RECORDING_FORMAT, note: HTTP_RECORDING_NOTE },
    );
    const underWay = new Set<Promise<unknown>>();
    server.on('request', (request, response) => {
      // It rejects when the host hangs up in the middle of its request.
      const handling = recorder.handle(request, response).catch(() => response.destroy());
      underWay.add(handling);
      void handling.then(() => underWay.delete(handling));
    });
    exitOnInterrupt(EXIT.ok, async () => {
      server.close().closeAllConnections();
      // The host may have received data that is not yet in the recording.
      await Promise.all(underWay);
      file.add({ type: 'exit', text: 'The recorder was stopped.' });
      return file.close();
    });
  } catch (error) {
    server.close();
    throw error;
  }
  // Otherwise a host may send a request just as its connection is closed.
  server.keepAliveTimeout = 0;
  warn(
    `Recording to ${path}. Give the host this address in the place of the server’s, and press Ctrl+C here to stop.`,
  );
  print(`http://${LOOPBACK}:${port}${url.pathname}${url.search}`);
}
