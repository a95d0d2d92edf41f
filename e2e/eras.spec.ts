import { RawJson } from '../test-support/servers/host.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

test('each era connects', async ({ lab, page, visit }) => {
  await test.step('the overview shows the instructions with their size', async () => {
    await visit('plain');
    await expect(page.getByRole('region', { name: 'Overview' })).toContainText(
      /1\.0\.0.*prompts.*21 characters.*Echo is safe to call\./,
    );
  });

  for (const [scenario, negotiated] of [
    ['plain', '2026-07-28'],
    ['modern-only', '2026-07-28'],
    ['legacy-only', '2025-06-18'],
    ['old-sse', '2024-11-05 · HTTP+SSE'],
  ]) {
    await test.step(`${scenario} connects as ${negotiated}`, async () => {
      await visit(scenario);
      await expect(lab.header).toContainText(`${scenario} · ${negotiated}`);
      await lab.get('echo', { text: 'hi' });
      await expect(lab.messages).toContainText('echo got {"text":"hi"}');
    });
  }

  await test.step('a setting pins the era, and a pin that cannot work says so', async () => {
    const pin = async (dialect) => {
      await lab.press('Server settings');
      await lab.dialog.getByLabel('Protocol').selectOption(dialect);
      await lab.press('Save and connect');
    };
    await visit('plain');
    await pin('legacy');
    await expect(lab.header).toContainText('2025-11-25');
    await visit('legacy-only');
    await pin('modern');
    await expect(lab.alert).toContainText('the protocol that was chosen for it');
    await lab.connect('builtin:helpdesk');
    await pin('legacy');
    await expect(lab.header).toContainText('helpdesk · 2025-11-25');
    await lab.get('summarize', { text: 'old' });
    await expect(lab.messages).toContainText('old');
  });
});

test('an odd handshake connects', async ({ lab, visit }) => {
  await test.step('a server with "error": null and null fields in every reply, the handshake included, works', async () => {
    const withNullError = ({ res }) => {
      const end = res.end.bind(res);
      res.end = (body) => end(body?.replace(/}$/, ',"error":null}'));
    };
    const list = () => new RawJson('{"prompts":[{"name":"echo"}],"nextCursor":null}');
    await visit({
      eras: ['legacy'],
      instructions: null,
      intercept: withNullError,
      methods: methods({ 'prompts/list': list }),
    });
    await expect(lab.option('echo')).toBeVisible();
  });

  await test.step('an older server that ignores server/discover connects', async () => {
    await visit({
      eras: ['legacy'],
      intercept: ({ req }) => req.headers['mcp-method'] === 'server/discover',
      methods: methods(),
    });
    await expect(lab.option('echo')).toBeVisible();
  });

  await test.step('a server that is slow to wake is not taken for an older one', async () => {
    let wake;
    const awake = new Promise((resolve) => (wake = resolve));
    // It answers the probe only once initialize has been tried too.
    const intercept = ({ req }) =>
      req.method === 'POST' && (req.headers['mcp-method'] ? awake : (wake(), true));
    await visit({ intercept, methods: methods() });
    await expect(lab.header).toContainText('custom · 2026-07-28');
  });
});
