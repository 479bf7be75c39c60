import { setTimeout as sleep } from 'node:timers/promises';
import { Option } from '@commander-js/extra-typings';
import { MamError, operations, type PageSettings, type Workspace } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace, workspaceFor } from '../perform.js';
import { printText, toJson } from '../print/output.js';
import { giveTerminalToSuccessor, isUpgraded } from '../successor.js';
import { commandFor } from './shared.js';

async function loadPage() {
  try {
    return await import('@multi-agent-mux/web');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new MamError(
      'program-not-found',
      'The page is a package of its own, which is not installed.',
      'Install @multi-agent-mux/web beside the CLI.',
    );
  }
}

/** After the `#`, the secret is in no request, and so in no tunnel's log. */
async function printAddress(
  { port, publicUrl, secret, isKept }: PageSettings,
  isJson: boolean,
  last: string,
): Promise<void> {
  const [url, outside] = [`http://127.0.0.1:${port}/#${secret}`, publicUrl && `${publicUrl}/#${secret}`];
  if (isJson) return void console.log(toJson({ url, publicUrl: outside, isKept }, 0));
  printText(`${url}\nWhoever has this address can direct your agents. ${last}`);
  if (!outside) return;
  printText(`\nOn your phone, through your tunnel to port ${port}:\n${outside}`);
  if (process.stdout.isTTY) console.log((await loadPage()).qrCodeOf(outside));
}

/** Ends at a signal or an upgrade, and for the service once the page is no longer to be kept. */
async function whileWanted(workspace: Workspace, isOfService: boolean | undefined): Promise<void> {
  const signalled = new Promise<true>((end) =>
    process.once('SIGINT', () => end(true)).once('SIGTERM', () => end(true)),
  );
  while (!(await Promise.race([signalled, sleep(1000)])) && !isUpgraded())
    if (isOfService && !(await workspace.page()).isKept) return;
}

export const web = commandFor(
  operations.page,
  'web',
  'serve the page for the morning and the phone, on loopback',
  'mam web --public-url https://mam.example.com --keep',
)
  .addOption(new Option('--while-kept').hideHelp())
  .action(({ port, whileKept: isOfService, ...changes }, self) => {
    const isJson = Boolean(globalsOf(self).json);
    async function work(workspace: Workspace): Promise<void> {
      const settings = await workspace.page(changes);
      // The service's page ends at this, and to take its place would undo that.
      if (changes.keep === false) return printAddress(settings, isJson, 'The service no longer keeps the page.');
      const [{ startPage }, { callDeclared }] = await Promise.all([loadPage(), import('../inputs.js')]);
      const hasServed = await workspace.servePage(async () => {
        // Without a choice or a tunnel, any port will do if the last one is taken.
        const server = await startPage({
          workspace,
          open: (listeners) => workspaceFor(self, { workspace: workspace.root, ...listeners }),
          call: callDeclared,
          port: port ?? settings.port ?? 0,
          isPortNeeded: port !== undefined || settings.publicUrl !== null,
        });
        await printAddress(await workspace.page({ port: server.port }), isJson, 'Ctrl-C stops the page.');
        await whileWanted(workspace, isOfService);
        await server.close();
      });
      // The service starts its own anew.
      if (hasServed && isUpgraded() && !isOfService)
        await giveTerminalToSuccessor(['web', '--workspace', workspace.root, ...(isJson ? ['--json'] : [])]);
      if (hasServed) return;
      if (port && port !== settings.port)
        throw new MamError(
          'refused',
          `The page is already served, on port ${settings.port}.`,
          'Stop that `mam web` first, or run `mam web --no-keep` if the service keeps it.',
        );
      await printAddress(settings, isJson, 'It is served already.');
    }
    return withWorkspace(self, work, { inheritSession: true, leavesInterrupt: true });
  });
