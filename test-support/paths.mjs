import { fileURLToPath } from 'node:url';

/** The absolute path of a file, from its path in the repository. */
export const pathOf = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
