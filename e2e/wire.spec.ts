import { say, showing } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

test('the Wire shows the traffic', async ({ lab, visit }) => {
  await test.step('the diagram steps through the same traffic', async () => {
    await lab.open();
    await lab.get('describe_product');
    await lab.wire.getByRole('searchbox').fill('prompts/get');
    await lab.tab('Diagram');
    const caption = lab.wire.locator('figcaption');
    await expect(caption).toContainText('1 of 4The user picks a prompt');
    await lab.press('Next');
    await expect(lab.wire.locator('[aria-current=step]')).toHaveText('host to server: prompts/get');
    await lab.press('Previous');
    await lab.press('Previous');
    await expect(caption).toContainText('4 of 4The host shows the messages');
  });

  await test.step('entries pair, explain, filter, pause, and jump to and from their result', async () => {
    await visit('plain');
    await lab.get('echo');
    const gets = lab.traffic.filter({ hasText: 'prompts/get' });
    await expect(gets).toContainText(
      /echo.*200 -32602.*\d+ ms.*\d+ B.*The client asks for the filled-in messages/,
    );
    await lab.press('Pause');
    await lab.get('echo', { text: 'needle' });
    await expect(lab.messages).toContainText('needle');
    await expect(gets).toHaveCount(1);
    await lab.press('Resume');
    await expect(gets).toHaveCount(2);

    await lab.wire.getByRole('searchbox').fill('NEEDLE');
    await expect(lab.traffic).toHaveCount(1);
    await lab.wire.getByRole('searchbox').clear();
    await lab.wire.getByLabel('Show', { exact: true }).selectOption('Failures');
    await expect(lab.traffic).toHaveCount(1);
    await lab.traffic.click();
    await expect(lab.wire).toContainText('-32602 Invalid params. The server refused');
    await lab.press('Show its result');
    await expect(lab.result).toContainText('Missing required argument');
    await lab.press('Close the entry');
    await lab.press('Show this exchange');
    await expect(lab.wire.getByRole('group', { name: 'Entry' })).toContainText('"code":-32602');
  });

  for (const era of ['modern', 'legacy']) {
    await test.step(`log messages are asked for in the ${era} era, and filter by level`, async () => {
      let level;
      const get = ({ _meta }, { notify }) => {
        if (level ?? _meta['io.modelcontextprotocol/logLevel'])
          for (const sent of ['debug', 'error'])
            notify('notifications/message', { level: sent, data: `a ${sent} line` });
        return { messages: [say('Done.')] };
      };
      await visit({
        eras: [era],
        capabilities: { logging: {} },
        methods: { ...showing(get), 'logging/setLevel': (params) => ({ level: (level = params.level) }) },
      });
      await lab.get('show');
      await lab.tab('Server log');
      await expect(lab.traffic).toContainText(['a debug line', 'a error line']);
      await lab.wire.getByLabel('Lowest level').selectOption('warning');
      await expect(lab.traffic).toHaveCount(1);
      await expect(lab.wire).toContainText('Logging is deprecated');
    });
  }

  await test.step('the list follows new traffic only from its end, and Clear works while paused', async () => {
    let sent = 0;
    const chatter = (_, { notify }) => {
      for (const last = sent + 60; sent < last;) notify('notifications/note', { name: `note-${++sent}` });
      return { messages: [say(`Sent ${sent}`)] };
    };
    await visit({ methods: showing(chatter) });
    const note = (number) =>
      lab.traffic.filter({ has: lab.page.getByText(`note-${number}`, { exact: true }) });
    const list = lab.wire.getByRole('listbox');
    const getMore = async () => {
      const height = await list.evaluate((box) => box.scrollHeight);
      await lab.press('Get');
      await expect.poll(() => list.evaluate((box) => box.scrollHeight)).toBe(height + 61 * 26);
    };
    await lab.get('show');
    await expect(note(60)).toBeInViewport();

    await list.evaluate((box) => box.scrollTo(0, 500));
    await getMore();
    expect(await list.evaluate((box) => box.scrollTop)).toBe(500);
    await note(17).click();
    await lab.press('Close the entry');
    await expect(note(17)).toBeInViewport();

    await lab.press('Follow');
    await getMore();
    await expect(note(180)).toBeInViewport();
    await expect(lab.button('Follow')).toBeHidden();

    await note(180).click();
    await lab.press('Pause');
    await lab.press('Clear the log');
    await expect(lab.wire).toContainText('The log is empty.');
    await expect(lab.wire.getByRole('group', { name: 'Entry' })).toBeHidden();
    await lab.press('Get');
    await expect(lab.messages).toContainText('Sent 240');
    await lab.press('Resume');
    await expect(lab.wire).toContainText('61 entries');
  });
});

test('requests are sent from the Wire', async ({ lab, visit }) => {
  await test.step('a request can be edited and resent, or written raw', async () => {
    const server = await visit('legacy-only');
    await lab.get('echo', { text: 'first' });
    await lab.press('Show this exchange');
    await lab.press('Edit and resend');
    await expect(lab.dialog).toContainText('"text": "first"');
    await lab.press('Send');
    await expect.poll(() => server.received('prompts/get').length).toBe(2);

    const raw = '{"jsonrpc":"2.0","id":"mine","method":"made/up","params":{"n":12345678901234567890}}';
    await lab.press('Send a raw request');
    await lab.pasteInEditor(raw, lab.dialog);
    await lab.expectAccessible();
    await lab.press('Send');
    await expect(lab.wire).toContainText('-32601 Method not found');
    expect(server.received('made/up')[0].raw).toBe(raw);
  });

  await test.step('a resent request shows that it is running, and can be cancelled', async () => {
    let gets = 0;
    const server = await visit({
      eras: ['legacy'],
      methods: showing(() => (gets++ === 0 ? { messages: [say('Done.')] } : new Promise(() => {}))),
    });
    await lab.get('show');
    await lab.press('Show this exchange');
    await lab.press('Edit and resend');
    await lab.press('Send');
    await expect(lab.wire.getByRole('status')).toContainText('Running prompts/get show');
    await expect(lab.wire).not.toContainText('Done.');
    await expect.poll(() => gets).toBe(2);
    await lab.press('Clear the log');
    await lab.press('Cancel', lab.wire);
    await expect(lab.wire.getByRole('group', { name: 'Entry' })).toContainText('Cancelled');
    await expect(lab.wire).not.toContainText('Running');
    const { id } = JSON.parse(server.received('prompts/get')[1].raw);
    await expect.poll(() => server.received('notifications/cancelled')[0]?.params).toEqual({ requestId: id });
  });
});
