// A server picks its own name, and may pick another's. A label tells the user which one is meant.

interface Named {
  name: string;
  /** Its URL or its command, with no secret in it. */
  address: string;
}

const wordsOf = ({ address }: Named): string[] => address.split(/[\s/\\?&]+/).filter(Boolean);

/** One for each server, and no two alike. A shared name is followed by what differs in the addresses. */
export function labelsOf(servers: Named[]): string[] {
  const taken = new Set<string>();
  return servers.map((server) => {
    const withSameName = servers.filter(({ name }) => name === server.name).map(wordsOf);
    const own = wordsOf(server).filter((word) => !withSameName.every((words) => words.includes(word)));
    const base = own.length > 0 ? `${server.name} (${own.join(' ')})` : server.name;
    let label = base;
    for (let count = 2; taken.has(label); count++) label = `${base} (${count})`;
    taken.add(label);
    return label;
  });
}
