import { realpathSync } from 'node:fs';

/** The `mam.js` that is running, which agents get on their PATH. */
export const ownPath = () => realpathSync.native(process.argv[1] as string);
