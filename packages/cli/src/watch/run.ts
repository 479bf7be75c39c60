import { once, setMaxListeners } from 'node:events';
import type { Place } from '../places.js';
import { giveTerminalToSuccessor, isUpgraded } from '../successor.js';
import { Dashboard } from './dashboard.js';
import { Feed } from './feed.js';
import { isAtWork } from './sessions-view.js';

/** While an agent is at work. Otherwise each feed's heartbeat keeps the ages current. */
const redrawMs = 1000;

/** Shows the dashboard until the user quits. `open` is given a place for warnings, which would otherwise tear the screen. */
export async function runDashboard(open: (onWarning: (message: string) => void) => Promise<Place[]>): Promise<void> {
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  const dashboard = new Dashboard(() => ended.abort());
  const { display, desk } = dashboard;
  const places = await open((message) => desk.tell(message));
  dashboard.feeds = places.map((place) => new Feed(place));
  const redraw = () => display.requestRender();
  const isAnyBusy = () => dashboard.feeds.some(({ sessions }) => sessions?.some(isAtWork));
  const timer = setInterval(() => {
    if (desk.actionsUnderWay === 0 && isUpgraded()) ended.abort('upgraded');
    else if (isAnyBusy()) redraw();
  }, redrawMs);
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => ended.abort());
  // Also after a crash, the shell must get its terminal back.
  process.once('exit', () => display.stop());
  display.start();
  for (const feed of dashboard.feeds) void feed.run(ended.signal, redraw);
  await once(ended.signal, 'abort');
  clearInterval(timer);
  await display.terminal.drainInput(200, 20);
  display.stop();
  // The registries of this machine close with the process, so that an action which is under way can use its last moment.
  for (const { remote, team } of places) if (remote) team.close();
  if (ended.signal.reason === 'upgraded') await giveTerminalToSuccessor();
}
