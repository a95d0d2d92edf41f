import '@/lib/zod-without-eval';
import { answerOverChannel, type ChannelRequest } from '@/mcp/transport/channel-fetch';
import { serveBothEras } from './both-eras';
import { createHelpdesk } from './helpdesk';

const handle = serveBothEras(createHelpdesk);

self.addEventListener(
  'message',
  ({ data: { url, ...init }, ports: [port] }: MessageEvent<ChannelRequest>) => {
    if (!port) return;
    const gone = new AbortController();
    port.onmessage = () => {
      gone.abort();
      port.close();
    };
    const respond = (): Promise<Response> => handle(new Request(url, { ...init, signal: gone.signal }));
    void answerOverChannel(respond, (event) => port.postMessage(event), gone.signal);
  },
);
