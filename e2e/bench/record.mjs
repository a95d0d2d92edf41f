import { COMMAND } from '../support/processes.mjs';
import { inProject, timeRoundTrips } from './in-project.mjs';

const TRIPS = 1000;

export const measure = () =>
  inProject(async ({ folder }) => {
    const direct = await timeRoundTrips(['server.mjs'], folder, TRIPS);
    const words = [COMMAND, 'record', 'host.jsonl', '--', process.execPath, 'server.mjs'];
    return (await timeRoundTrips(words, folder, TRIPS)).trips - direct.trips;
  });
