import { findEncoded } from './encoded-secrets';
import { isCertain, type KnownSecrets, searchFor, type Secret } from './secrets';

/**
 * Tracks which of a process's secrets have appeared in its traffic. A page or a recording needs those, to
 * replace them in an export. It never gets the rest of the environment.
 */
export class SeenSecrets {
  readonly seen: Secret[] = [];
  private readonly search: ReturnType<typeof searchFor>;

  constructor(private readonly known: KnownSecrets) {
    this.search = searchFor(known);
  }

  /** Those that this text holds, which then count as seen. */
  in(text: string): Secret[] {
    const matches = [...this.search(text), ...findEncoded(text, this.known)];
    const values = new Set(matches.flatMap((match) => (isCertain(text, match) ? match.value : [])));
    const held = this.known.filter(({ value }) => values.has(value));
    this.seen.push(...held.filter((secret) => !this.seen.includes(secret)));
    return held;
  }
}
