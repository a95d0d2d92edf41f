import { expect, test } from 'vitest';
import { manyPrompts, serving } from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { audit } from '@/engines/audit/audit';

/** Hangs up as a request arrives, as a server does whose keep-alive ran out at that moment. */
const HANG_UPS = {
  'under the list':
    () =>
    ({ count }) =>
      count === 1,
  'under a Get':
    () =>
    ({ count }) =>
      count === 12,
  'all at once': () => {
    const open = new Set();
    return ({ count, socket }) => (count < 20 ? !open.add(socket) : open.has(socket));
  },
};

test.each(Object.keys(HANG_UPS).flatMap((when) => ['modern', 'legacy'].map((era) => [when, era])))(
  'kept-alive connections that close %s do not fail a %s audit',
  async (when, era) => {
    const isClosed = HANG_UPS[when]();
    let [isAuditing, count, closed] = [false, 0, 0];
    const intercept = ({ req: { socket } }) =>
      isAuditing && isClosed({ count: ++count, socket }) && ++closed && socket.destroy();
    const { client } = await connectTo(serving(manyPrompts(8), { intercept, eras: [era] }));
    isAuditing = true;
    expect(await audit(client)).toMatchObject({ findings: [], notChecked: [], incomplete: undefined });
    expect(closed).toBeGreaterThan(0);
  },
);
