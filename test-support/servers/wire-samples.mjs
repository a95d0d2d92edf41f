// Servers with one bug in how they speak HTTP or sign in. wire-bugs.mjs has those on stdio.
import { offering, onMessage, replying, signingIn } from './parts.mjs';

const eras = ['legacy'];

export const samples = {
  'any-origin': {
    expect: '`check` fails: a server on loopback accepts a foreign Host and Origin.',
    anyOrigin: true,
    methods: offering(),
  },
  'notification-200': {
    expect: '`check` fails: a notification must get 202 and no body.',
    eras,
    intercept: replying(({ id }) => id === undefined, { id: null, result: {} }),
    methods: offering(),
  },
  replicas: {
    expect: 'Says that a new session was lost at once, as behind replicas that share none.',
    eras,
    intercept: onMessage(({ method }, { req, res, state }) => {
      state.node = 1 - (state.node ?? 0);
      if (method === 'initialize') return void (state.home = state.node);
      return (
        req.headers['mcp-session-id'] &&
        state.node !== state.home &&
        res.writeHead(404).end('Session not found')
      );
    }),
    methods: offering(),
  },
  'issuers-as-text': {
    expect: '`check` says that `authorization_servers` must be a list.',
    eras,
    intercept: signingIn({ resource: (base) => ({ authorization_servers: base }) }),
    methods: offering(),
  },
};
