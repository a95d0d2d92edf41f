// Claude Code's file lists servers by project, so one name may stand for several.
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve, sep } from 'node:path';
import type { ConfigEntry } from '@/core/command/launch-info';
import { addressOf } from './stdio/identity';

export interface Named {
  name: string;
  project?: string;
}

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}

/** The home folder and the root hold other projects, and so count only as themselves. */
function isInProject(folder: string, project: string): boolean {
  const holdsOthers = project === realPath(homedir()) || project === dirname(project);
  return folder === project || (!holdsOthers && folder.startsWith(project + sep));
}

export const fullName = ({ name, project }: Named): string =>
  project === undefined ? name : `${name}@${project}`;

/** As in the host, a name means the server of the project that `folder` is in. Others of that name get their full names. */
export function namesIn(folder: string, entries: Named[]): string[] {
  const here = realPath(folder);
  const [current] = [...new Set(entries.flatMap(({ project }) => project ?? []))]
    .filter((project) => isInProject(here, realPath(project)))
    .toSorted((a, b) => realPath(b).length - realPath(a).length);
  return entries.map((entry) => {
    const withSameName = entries.filter(
      ({ name, project }) => name === entry.name && project !== entry.project,
    );
    if (withSameName.length === 0 || (current !== undefined && entry.project === current)) return entry.name;
    if (entry.project !== undefined) return fullName(entry);
    const isOverridden = withSameName.some(({ project }) => project === current);
    return isOverridden ? `${entry.name}@user` : entry.name;
  });
}

interface Command {
  /** Without the values that came from the environment. */
  words: string[];
  cwd: string;
}

export interface CommandEntry extends Named {
  command: Command;
  /** The command resolved in the file's own folder. Stored work may still be under its address. */
  earlierCommand: Command;
  hasEnvironment: boolean;
}

export interface Addresses {
  address: string;
  entry: ConfigEntry;
}

const isRepeated = (one: string, all: string[]): boolean => all.indexOf(one) !== all.lastIndexOf(one);

const addressFor = ({ words, cwd }: Command, variant?: string): string => addressOf(words, cwd, variant);

/**
 * Returns a function that gives an entry's addresses. An entry gets its command's address only if no other
 * entry could have it.
 */
export function addressesAmong(entries: CommandEntry[]): (entry: CommandEntry) => Addresses {
  const outsideProjects = entries.flatMap((one) =>
    one.project === undefined ? addressFor(one.command) : [],
  );
  const earlierOwn = entries.map(({ earlierCommand, name }) => addressFor(earlierCommand, name));
  return ({ name, project, command, earlierCommand, hasEnvironment }) => {
    const address = addressFor(command);
    const ownAddress = addressFor(command, fullName({ name, project }));
    const earlier = addressFor(earlierCommand, name);
    // If two projects share the command and the name, the stored work could belong to either, so neither gets it.
    const earlierAddresses = isRepeated(earlier, earlierOwn) ? [] : [addressFor(earlierCommand), earlier];
    return {
      address: project !== undefined || isRepeated(address, outsideProjects) ? ownAddress : address,
      entry: { name, ownAddress, hasEnvironment, earlierAddresses },
    };
  };
}
