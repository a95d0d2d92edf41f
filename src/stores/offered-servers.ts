import { isStdioAddress } from '@/mcp/address';
import type { LaunchInfo, Offered } from '@/mcp/transport/launch-info';
import { saveImported } from './imported-server';
import { filingOf } from './masked-inputs';
import { moveWork } from './move-work';
import { holdAddress } from './server-address';
import { servers, updateServer } from './servers';

/** Stores what the page needs to reach one server, and returns its key. */
function file({
  address,
  name,
  problem,
  formerAddress,
  template,
  inputs = [],
  headers = [],
  ...settings
}: Offered): string {
  if (problem) return template ?? address;
  if (isStdioAddress(address)) {
    if (formerAddress && servers.get(formerAddress)) moveWork(formerAddress, address);
    if (name) updateServer(address, { name, ...(settings.silenceMs && { silenceMs: settings.silenceMs }) });
    return address;
  }
  if (template === undefined || name === undefined) return holdAddress(address);
  const given = new Map(inputs);
  const { key } = filingOf({ type: 'remote', name, url: template, headers }, given, [...given.keys()]);
  const named = inputs.map(([blank, value]): [string, string] => [
    `input ${blank.replace(/^input:/, '')}`,
    value,
  ]);
  saveImported({ ...settings, type: 'remote', name, key, url: address, headers, inputs: named });
  return key;
}

/** The same, with each server filed, and named by its key. */
export function fileOffered(info: LaunchInfo): LaunchInfo {
  const keys = info.offered.map(file);
  const offered = info.offered.map(({ name, problem, shownAs, absoluteWords }, at) => ({
    address: keys[at] ?? '',
    name,
    problem,
    shownAs,
    absoluteWords,
  }));
  const chosen = info.offered.findIndex(({ address }) => address === info.server);
  return { ...info, offered, server: keys[chosen] ?? info.server };
}
