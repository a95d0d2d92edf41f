import { join } from 'node:path';
import { host } from '../../test-support/servers/host.mjs';
import { scenarios } from '../servers/scenarios.mjs';
import { startRecorder } from '../support/processes.mjs';
import { fetchAndParse } from './in-page.mjs';
import { inProject } from './in-project.mjs';

const TRIPS = 1000;
const REQUEST = { method: 'prompts/get', params: { name: 'echo', arguments: { text: 'a' } } };

async function timeOf(url) {
  const start = performance.now();
  await fetchAndParse({ url, ...REQUEST });
  return performance.now() - start;
}

export const measure = () =>
  inProject(async ({ folder }) => {
    const servers = await host({ plain: scenarios.plain });
    const direct = servers.urlOf('plain');
    const recorder = await startRecorder(join(folder, 'host.jsonl'), direct);
    try {
      // In turns, so that other load on the machine slows both alike.
      let added = 0;
      for (let trip = 0; trip < TRIPS; trip++) added += (await timeOf(recorder.url)) - (await timeOf(direct));
      return added;
    } finally {
      await recorder.stop();
      servers.close();
    }
  });
