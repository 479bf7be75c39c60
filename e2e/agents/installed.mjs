import { fileURLToPath } from 'node:url';

/** An agent program among this package's pinned development dependencies. */
export const installed = (name) => fileURLToPath(new URL(`../node_modules/.bin/${name}`, import.meta.url));
