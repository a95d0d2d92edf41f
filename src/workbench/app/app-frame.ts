import type { AppHost } from '@/mcp/apps/app-host';

const FRAME_PAGE = 'app-frame.html';
const FRAME_TITLE = 'MCP Lab App frame';

interface Contents {
  html: string;
  policy: string;
  onMissing: () => void;
}

/** Puts an App's frame into `box`, and returns what closes it. The sandbox is inside FRAME_PAGE. */
export function openAppFrame(
  box: HTMLElement,
  host: AppHost,
  { html, policy, onMissing }: Contents,
): () => void {
  const frame = document.createElement('iframe');
  frame.title = 'App';
  frame.className = 'block size-full';
  frame.src = FRAME_PAGE;
  frame.addEventListener(
    'load',
    () => {
      // A frame loads an error page just as well.
      if (frame.contentDocument?.title !== FRAME_TITLE) return onMissing();
      const { port1, port2 } = new MessageChannel();
      void host.connect(port1);
      frame.contentWindow?.postMessage({ html, policy }, location.origin, [port2]);
    },
    { once: true },
  );
  box.append(frame);

  return () => {
    // Where a browser can move a frame without reloading it, the App outlives its place long enough to be told.
    if (frame.isConnected && 'moveBefore' in document.body) {
      frame.hidden = true;
      document.body.moveBefore(frame, null);
    }
    void host.close().finally(() => frame.remove());
  };
}
