import { MamError, type Workspace } from '@multi-agent-mux/core';
import { render } from 'ink';
import { attachTerminal } from '../attach-terminal.js';
import { Dashboard } from './dashboard.js';

const alternateScreen = { enter: '\x1b[?1049h\x1b[H', leave: '\x1b[?1049l' };

/** Shows the dashboard until the user quits. It steps aside while they are attached to a session. */
export async function runDashboard(workspace: Workspace): Promise<void> {
  let selected: string | undefined;
  let notice = '';
  for (;;) {
    let wanted: string | undefined;
    const attach = (name: string) => {
      wanted = name;
      app.unmount();
    };
    process.stdout.write(alternateScreen.enter);
    const app = render(<Dashboard workspace={workspace} first={selected} firstNotice={notice} onAttach={attach} />);
    await app.waitUntilExit().finally(() => process.stdout.write(alternateScreen.leave));
    if (wanted === undefined) return;
    selected = wanted;
    notice = await attachTerminal(workspace, wanted).then(
      () => '',
      (error) => MamError.from(error).message,
    );
  }
}
