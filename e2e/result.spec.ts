import { embed, say, showing } from '../test-support/servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { expect, test } from './support/fixtures';

test('a reply that is off the specification, or never comes', async ({ lab, visit }) => {
  for (const era of ['modern', 'legacy']) {
    await test.step(`off-spec-messages in the ${era} era: all four show, each fault beside its message`, async () => {
      await visit({ ...scenarios['off-spec-messages'], eras: [era] });
      await lab.get('show');
      await expect(lab.messages).toContainText([
        'Sound.',
        /“system” is not allowed.*Be brief\./,
        /plain string.*Bare string\./,
        /“hologram” is not a content type/,
      ]);
    });

    await test.step(`hangs in the ${era} era: shows elapsed time, and Cancel ends the request`, async () => {
      let isOpen = false;
      const hang = (_, { res }) => {
        isOpen = true;
        res.on('close', () => (isOpen = false));
        return new Promise(() => {});
      };
      const server = await visit({ eras: [era], methods: showing(hang) });
      await lab.get('show');
      await expect(lab.result).toContainText(/\d\.\d s/);
      await expect.poll(() => isOpen).toBe(true);
      await lab.press('Cancel');
      await expect(lab.result).toContainText('Cancelled');
      await expect.poll(() => isOpen).toBe(false);
      await expect
        .poll(() => server.received('notifications/cancelled').length)
        .toBe(era === 'legacy' ? 1 : 0);
    });

    await test.step(`cut-stream in the ${era} era: says that the connection dropped`, async () => {
      await visit({ ...scenarios['cut-stream'], eras: [era] });
      await lab.get('show');
      await expect(lab.result).toContainText('The connection dropped before the reply');
    });

    await test.step(`null-error in the ${era} era: shows the message, with a note`, async () => {
      await visit({ ...scenarios['null-error'], eras: [era] });
      await lab.get('show');
      await expect(lab.messages).toContainText('Arrived.');
      await expect(lab.result).toContainText('both a result and an "error" member');
    });
  }
});

test('Find in a large result', async ({ lab, visit }) => {
  await test.step('all of a large result can be found and copied', async () => {
    await visit('big-json', '?mb=1');
    await lab.get('show');
    await expect(lab.messages.first()).toContainText('Desk lamp');
    await expect(lab.messages.first()).toContainText('[ 16,000 items ]');
    await lab.press('Find');
    await lab.result.getByLabel('Text to find').fill('"id":15999');
    await expect(lab.result.locator('mark')).toBeInViewport();
    expect(JSON.parse(await lab.copied(lab.button('Copy', lab.messages.first())))).toHaveLength(16000);

    await visit('long-conversation');
    await expect(lab.header).toContainText('long-conversation');
    await lab.get('show');
    await expect(lab.messages.first()).toContainText('Turn 0.');
    expect(await lab.messages.count()).toBeLessThan(60);
    await lab.result.getByRole('group', { name: 'Reply' }).press('End');
    await expect(lab.messages.last()).toContainText('Turn 1999.');
    await lab.press('Find');
    await lab.result.getByLabel('Text to find').fill('turn 1000.');
    await expect(lab.result.locator('mark')).toBeInViewport();
  });

  for (const gesture of ['wheel', 'pointerdown']) {
    await test.step(`Find stops pulling its match into view at a ${gesture}`, async () => {
      await visit('big-json', '?mb=1');
      await lab.get('show');
      await expect(lab.messages.first()).toContainText('Desk lamp');
      await lab.press('Find');
      const watching = await lab.result
        .getByRole('group', { name: 'Reply' })
        .evaluateHandle((reply, type) => {
          const scrollAway = async () => {
            while (!reply.querySelector('mark')) await new Promise(requestAnimationFrame);
            const atMatch = reply.scrollTop;
            reply.dispatchEvent(new Event(type, { bubbles: true }));
            reply.scrollTop = 0;
            for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
            return { hadScrolled: atMatch > 0, top: reply.scrollTop };
          };
          return { outcome: scrollAway() };
        }, gesture);
      await lab.result.getByLabel('Text to find').fill('"id":15999');
      expect(await watching.evaluate(({ outcome }) => outcome)).toEqual({ hadScrolled: true, top: 0 });
    });
  }
});

test('each kind of content has its viewer', async ({ lab, page, visit }) => {
  await test.step('all-content: eight messages in order, each in its own viewer', async () => {
    await visit('all-content');
    await lab.get('show');
    await expect(lab.messages).toContainText([
      'Line one',
      'assistant',
      'image/png',
      'audio/wav',
      'notes://linked',
      '9007199254740993',
      'Grüße aus dem Blob',
      'files://archive.bin',
    ]);
    expect(await lab.messages.first().innerText()).toContain('Line one\n  indented line two');
    await expect(lab.messages.nth(2).getByRole('img')).toHaveJSProperty('naturalWidth', 1);
    await expect(lab.messages.nth(3).locator('audio')).toHaveCount(1);
    await lab.press('notes://linked');
    await expect(lab.messages.nth(4)).toContainText('The linked note.');
    await lab.tab('Text', lab.messages.nth(5));
    await expect(lab.messages.nth(5)).toContainText('{"item":"Kettle","id":9007199254740993}');
    expect(await lab.saved(lab.button('Save as a file'))).toEqual({
      name: 'archive.bin',
      bytes: Buffer.from([0, 1, 2]),
    });
    expect(await lab.copied(lab.button('Copy all'))).toMatch(
      /^user:\nLine one.*assistant:\nAn assistant turn.*Grüße/s,
    );
    await lab.tab('Raw');
    await expect(lab.result).toContainText('{"jsonrpc":"2.0","id":');
  });

  await test.step('a blob is decoded by its charset, and one that is not base64 is faulted', async () => {
    const latin = embed({
      uri: 'a://1',
      mimeType: 'text/plain; charset=iso-8859-1',
      blob: Buffer.from('Grüße', 'latin1').toString('base64'),
    });
    await visit({ methods: showing(() => ({ messages: [latin, embed({ uri: 'a://2', blob: 'A' })] })) });
    await lab.get('show');
    await expect(lab.messages).toContainText(['Grüße', 'not base64']);
  });

  await test.step('text is exact until Markdown is switched on, and code is highlighted', async () => {
    const code = embed({ uri: 'file:///a.py', text: 'def greet(): pass' });
    await visit({ methods: showing(() => ({ messages: [say('**bold** &lt;/tag>'), code] })) });
    await lab.get('show');
    await expect(lab.messages.first()).toContainText('**bold** &lt;/tag>');
    await expect(lab.messages.last().getByText('def', { exact: true })).toHaveAttribute('style', /color/);
    await lab.result.getByRole('switch', { name: 'Markdown' }).click();
    await expect(lab.messages.locator('strong')).toHaveText('bold');
  });

  await test.step('markup: all of it stays text, with Markdown on too', async () => {
    const server = await visit('markup');
    await expect(page.getByRole('region', { name: 'Overview' })).toContainText('<script>');
    await lab.get('show');
    await expect(lab.messages).toContainText([
      '<customer_message>kept</customer_message>',
      '<img src=x',
      '<svg',
    ]);
    await lab.result.getByRole('switch', { name: 'Markdown' }).click();
    await expect(lab.messages.first()).toContainText(/<customer_message>kept.*image not loaded/);
    await expect(page.getByRole('main').locator('img, script, iframe, a[href^=javascript]')).toHaveCount(0);
    await expect(page).not.toHaveTitle('ran');
    expect(server.state.beacon).toBeUndefined();
  });
});
