import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { listNames } from '../../platform/files.js';
import { removeTree } from '../../platform/folders.js';
import type { HostChoice } from '../../platform/hosts/host.js';
import { addressFor } from '../../platform/hosts/index.js';
import { endFamily } from '../../platform/processes/end-processes.js';
import { identify } from '../../platform/processes/process-table.js';
import type { WorkContext } from '../../work/context.js';
import { about, type DoctorOptions, type Finding } from './finding.js';

// Rows are read after the panes and folders: a create records its row first, so none of its parts can seem an orphan.

const advice = (isSafe: boolean) => `Remove it with \`mam doctor --fix${isSafe ? '' : ' --yes'}\`.`;

function holdsFiles(path: string): boolean {
  const stats = lstatSync(path);
  return stats.isDirectory() ? listNames(path).some((name) => holdsFiles(join(path, name))) : stats.isFile();
}

export async function checkPanes(
  context: WorkContext,
  choice: HostChoice,
  { fix, yes }: DoctorOptions,
): Promise<Finding[]> {
  const host = await context.machine.openHost(await addressFor(context, choice));
  const listing = await host.list();
  const launches = context.registry.sessions.active().map(({ launch }) => launch?.id);
  const findings: Finding[] = [];
  for (const pane of listing.answer === 'panes' ? listing.panes : []) {
    if (launches.includes(pane.launchId)) continue;
    // A herdr session that the user has named may also hold the panes of other workspaces.
    if (
      choice.herdrSession &&
      (await context.processes.variablesOf(pane.pid)).MAM_WORKSPACE !== context.paths.workspace
    )
      continue;
    const found = about('orphan', `pane ${pane.id}`);
    const what = pane.exit ? 'a dead pane with no session' : `an agent (pid ${pane.pid}) with no session`;
    if (fix && (pane.exit || yes)) {
      const leader = pane.exit ? undefined : await identify(context.processes, pane.pid);
      await endFamily(context, { launchId: pane.launchId, leader: leader ?? null });
      await host.close(pane);
      findings.push(found('fixed', `removed ${what}`));
    } else findings.push(found('problem', what, advice(Boolean(pane.exit))));
  }
  return findings;
}

export function checkRoots({ paths, registry }: WorkContext, { fix, yes }: DoctorOptions): Finding[] {
  const folders = [paths.homes, paths.runDirs].flatMap((parent) => listNames(parent).map((uuid) => ({ uuid, parent })));
  const uuids = new Set(registry.sessions.all().map(({ uuid }) => uuid));
  return folders
    .filter(({ uuid }) => !uuids.has(uuid))
    .map(({ uuid, parent }) => {
      const path = join(parent, uuid);
      // Nothing says which agent's it was, so any file in a root may be a conversation.
      const isSafe = parent === paths.runDirs || !holdsFiles(path);
      const what = `a folder with no session${isSafe ? '' : ', which may hold a conversation'}`;
      if (!fix || !(isSafe || yes)) return about('orphan', path)('problem', what, advice(isSafe));
      removeTree(path);
      return about('orphan', path)('fixed', `removed ${what}`);
    });
}
