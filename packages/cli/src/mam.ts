#!/usr/bin/env node
import manifest from '../package.json' with { type: 'json' };

const args = process.argv.slice(2);
if (args.length === 1 && args[0] === '--version') console.log(manifest.version);
else {
  await (await import('./program.js')).main(args, manifest.version);
  // An adapter that hangs would keep the process alive. Output that a slow reader has yet to take is waited for.
  setTimeout(() => process.stdout.write('', () => process.exit()), 1000).unref();
}
