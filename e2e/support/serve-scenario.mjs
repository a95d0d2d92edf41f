import { host } from '../../test-support/servers/host.mjs';
import { scenarios } from '../servers/scenarios.mjs';

/** Serves a field scenario by name, or one given in place. */
export async function serveScenario(scenario) {
  const [name, definition] =
    typeof scenario === 'string' ? [scenario, scenarios[scenario]] : ['custom', scenario];
  const served = await host({ [name]: definition });
  const state = served.stateOf(name);
  return {
    url: served.urlOf(name),
    origin: served.origin,
    state,
    received: (method) => state.received.filter((message) => message.method === method),
    stop: () => served.close(),
  };
}
