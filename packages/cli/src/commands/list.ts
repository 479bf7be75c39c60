import { MamError, type SessionView } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { printJson, printText, printWarning } from '../print/output.js';
import { printList } from '../print/sessions.js';
import { command, everywhereOption } from './shared.js';

/** A place that cannot be read is one element with an `error` and no name, so that it cannot pass for one with no sessions. */
async function listEverywhere(isJson: boolean | undefined, isWide: boolean | undefined): Promise<void> {
  const places = await (await import('../places.js')).openEverywhere(printWarning);
  let isFirst = true;
  // Each is printed as it comes, so a machine that hangs holds up no other.
  const listed = await Promise.all(
    places.map(async ({ team, workspace, remote }) => {
      const where = [remote ?? [], workspace].flat().join(':');
      try {
        const sessions: SessionView[] = await team.list();
        if (!isJson && sessions.length > 0) {
          printText(`${isFirst ? '' : '\n'}${where}`);
          printList(sessions, where, { isWide });
          isFirst = false;
        }
        return sessions.map((session) => ({ ...session, workspace, remote }));
      } catch (cause) {
        const error = MamError.from(cause);
        printWarning(`The sessions in ${where} are unknown. ${error.message} ${error.hint}`);
        return [{ name: null, status: 'unknown', workspace, remote, error }];
      } finally {
        team.close();
      }
    }),
  );
  if (isJson) printJson(listed.flat());
  else if (listed.flat().length === 0) printText('No sessions anywhere.');
}

export const list = command('list', 'list the sessions: who needs you, and what each is doing', 'mam list')
  .option('--wide', 'cut nothing, and add stopped workers, role, generation, conversation and evidence')
  .addOption(everywhereOption())
  .action(({ wide, everywhere }, self) =>
    withWorkspace(self, async (workspace) => {
      const { json } = globalsOf(self);
      if (everywhere) return listEverywhere(json, wide);
      const sessions = await workspace.list();
      if (json) printJson(sessions);
      else printList(sessions, workspace.root, { isWide: wide, queue: await workspace.loops.queue() });
    }),
  );
