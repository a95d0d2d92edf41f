import { expect, onTestFinished, test } from 'vitest';
import { connect } from '@/core/client/client';
import { startCheckout } from '#test-support/servers/checkout.mjs';
import { pagesToVisit } from './questions';

test.each([
  ['is sent again after each page', 'accept', true, { asked: ['Sign in.', 'Pay.'], calls: 3, left: [] }],
  [
    'is sent again only once for a page that is not finished',
    'accept',
    false,
    { asked: ['Sign in.'], calls: 2, left: ['Sign in.'] },
  ],
  [
    'is not sent again when the user declines',
    'decline',
    false,
    { asked: ['Sign in.'], calls: 1, left: ['Sign in.'] },
  ],
])('a call that gets error -32042 %s', async (_, action, finishes, expected) => {
  const { url, state, stop } = await startCheckout();
  onTestFinished(stop);
  state.steps = ['Sign in.', 'Pay.'];
  const asked = [];
  const ask = async ({ message }) => {
    asked.push(message);
    if (finishes) state.steps.shift();
    return { action };
  };
  const { client } = await connect({ url }, { fetch, ask });
  onTestFinished(() => client.close());
  const left = pagesToVisit(await client.call('order', '{}')).map(({ message }) => message);
  expect({ asked, calls: state.calls, left }).toEqual(expected);
});
