import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package whose dependencies are the agents: this one with its pinned versions, or that of `npm run test:latest`. */
export const agentsFolder = process.env.AGENTS_FOLDER ?? fileURLToPath(new URL('..', import.meta.url));

export const installed = (name) => join(agentsFolder, 'node_modules', '.bin', name);
