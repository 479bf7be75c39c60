import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const keys = { enter: 'Enter', esc: 'Escape', tab: 'Tab', backspace: 'BSpace', up: 'Up', down: 'Down' };
const ok = { type: 'ok' };

function fail(code, message) {
  throw Object.assign(new Error(message), { apiCode: code });
}

/** herdr ends each line with CRLF. */
const asHerdrSpellsIt = (styled) => styled.replaceAll('\n', '\r\n');

function tmuxKey(key) {
  const [, held, name] = /^((?:\w+\+)*)(.+)$/.exec(key);
  const prefix = held.replace(/(\w+)\+/g, (_, modifier) => `${{ ctrl: 'C', alt: 'M', shift: 'S' }[modifier]}-`);
  return prefix + (keys[name] ?? (name.length === 1 ? name : fail('invalid_key', key)));
}

/** The processes of the group that has the terminal of this one. */
function foregroundOf(pid) {
  const listing = execFileSync('ps', ['ax', '-o', 'pid=,pgid=,tpgid=,command='], { encoding: 'utf8' });
  const rows = listing.split('\n').map((line) => line.trim().split(/\s+/));
  const group = rows.find((row) => row[0] === `${pid}`)?.[2];
  return rows
    .filter((row) => group && row[1] === group)
    .map(([id, , , ...argv]) => ({ pid: Number(id), name: argv[0], argv }));
}

/** One herdr session, with one pane to a tab. It gives a function for each method of the socket API. */
export function openSession(folder, terminals) {
  const file = join(folder, 'session.json');
  const saved = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { workspaces: [], panes: [] };
  let workspaces = saved.workspaces;
  let living = new Map();

  function launch({ command = ['/bin/sh'], env, ...pane }) {
    const { workspace_id: HERDR_WORKSPACE_ID, tab_id: HERDR_TAB_ID, pane_id: HERDR_PANE_ID } = pane;
    const forced = { HERDR_ENV: '1', HERDR_SOCKET_PATH: join(folder, 'herdr.sock') };
    const inherited = { ...process.env, TERM: 'xterm-256color', COLORTERM: 'truecolor' };
    const all = { ...inherited, ...env, ...forced, HERDR_WORKSPACE_ID, HERDR_TAB_ID, HERDR_PANE_ID };
    return { ...pane, terminal: terminals.open(command, pane.cwd, all) };
  }

  // Ids and labels come back, around plain shells.
  let panes = saved.panes.map(launch);

  function sweep() {
    living = terminals.describe();
    panes = panes.filter(({ terminal }) => living.has(terminal.id));
    workspaces = workspaces.filter(({ workspace_id }) => panes.some((pane) => pane.workspace_id === workspace_id));
    writeFileSync(`${file}.new`, JSON.stringify({ workspaces, panes }));
    renameSync(`${file}.new`, file);
  }

  function addTab(workspace, { command, env, cwd = process.env.HOME, label }) {
    const { workspace_id } = workspace;
    const number = ++workspace.tabs;
    const ids = { workspace_id, tab_id: `${workspace_id}:t${number}`, pane_id: `${workspace_id}:p${number}` };
    const pane = launch({ ...ids, command, env, cwd, label });
    panes.push(pane);
    return pane;
  }

  const status = { focused: false, agent_status: 'unknown' };
  const paneOf = (id) => panes.find(({ pane_id }) => pane_id === id) ?? fail('pane_not_found', `no pane ${id}`);
  const close = ({ terminal }) => terminals.on(terminal.id, 'kill-session');
  const press = ({ terminal }, names) => terminals.on(terminal.id, 'send-keys', ...names.map(tmuxKey));

  function describePane({ terminal, ...pane }) {
    const { title, rows = 0 } = living.get(terminal.id) ?? {};
    const scroll = { offset_from_bottom: 0, max_offset_from_bottom: 0, viewport_rows: rows };
    return { ...pane, ...status, terminal_id: terminal.id, terminal_title: title, scroll, revision: 0 };
  }

  function describeWorkspace({ workspace_id, label }, index) {
    const own = panes.filter((pane) => pane.workspace_id === workspace_id);
    const counts = { number: index + 1, pane_count: own.length, tab_count: own.length };
    return { workspace_id, label, ...status, ...counts, active_tab_id: own[0].tab_id };
  }

  const methods = {
    ping: () => ({ type: 'pong', version: '0.8.2', protocol: 20 }),
    'workspace.list': () => ({ type: 'workspace_list', workspaces: workspaces.map(describeWorkspace) }),
    'workspace.create'({ label = '', cwd, env }) {
      // The id of a closed workspace is issued again.
      const number = Math.max(0, ...workspaces.map(({ workspace_id }) => Number(workspace_id.slice(1)))) + 1;
      const workspace = { workspace_id: `w${number}`, label, tabs: 0 };
      const pane = addTab(workspace, { cwd, env });
      const { tab_id, workspace_id } = pane;
      return {
        type: 'workspace_created',
        workspace: describeWorkspace(workspace, workspaces.push(workspace) - 1),
        tab: { tab_id, workspace_id, number: 1, label: '1', pane_count: 1, ...status },
        root_pane: describePane(pane),
      };
    },
    'layout.apply'({ workspace_id: wanted, tab_id: old, root }) {
      const replaced = old && (panes.find((pane) => pane.tab_id === old) ?? fail('tab_not_found', `no tab ${old}`));
      const workspace = workspaces.find(({ workspace_id }) => workspace_id === (replaced?.workspace_id ?? wanted));
      const { workspace_id, tab_id, pane_id } = addTab(workspace ?? fail('workspace_not_found', 'no workspace'), root);
      if (replaced) close(replaced);
      const layout = { workspace_id, tab_id, zoomed: false, focused_pane_id: pane_id, root: { ...root, pane_id } };
      return { type: 'layout_apply', layout };
    },
    'pane.list': () => ({ type: 'pane_list', panes: panes.map(describePane) }),
    'pane.get': ({ pane_id }) => ({ type: 'pane_info', pane: describePane(paneOf(pane_id)) }),
    'pane.process_info'({ pane_id }) {
      const { pid } = paneOf(pane_id).terminal;
      return {
        type: 'pane_process_info',
        process_info: { pane_id, shell_pid: pid, foreground_processes: foregroundOf(pid) },
      };
    },
    'pane.report_agent_session'({ pane_id, source, agent, agent_session_id: value }) {
      paneOf(pane_id).agent_session = { source, agent, kind: 'id', value };
      return ok;
    },
    'server.stop'() {
      setTimeout(() => process.kill(process.pid, 'SIGTERM'));
      return ok;
    },
    'pane.read'({ pane_id, source, format = 'text', lines = 80 }) {
      const { terminal, workspace_id, tab_id } = paneOf(pane_id);
      const flags = [...(format === 'ansi' ? ['-e'] : []), ...(source === 'recent_unwrapped' ? ['-J'] : [])];
      const capture = (...range) => terminals.on(terminal.id, 'capture-pane', '-p', ...flags, ...range) ?? '';
      const recent = (...range) =>
        capture(...range)
          .trimEnd()
          .split('\n')
          .slice(-Math.min(lines, 1000))
          .join('\n');
      // In 0.8.2 the plain recent lines are empty until the screen has scrolled.
      const hasScrolled = () => Number(terminals.on(terminal.id, 'display', '-p', '#{history_size}')) > 0;
      const plain = () => (source === 'visible' ? capture() : hasScrolled() ? recent('-S', '-') : '');
      const text = format === 'ansi' ? asHerdrSpellsIt(recent()) : plain();
      const read = { pane_id, workspace_id, tab_id, source, format, text, revision: 0, truncated: false };
      return { type: 'pane_read', read };
    },
    'pane.send_text'({ pane_id, text }) {
      terminals.write(paneOf(pane_id).terminal.id, text);
      return ok;
    },
    'pane.send_input'({ pane_id, text, keys: names }) {
      if (text) terminals.write(paneOf(pane_id).terminal.id, text, '-p');
      if (names) press(paneOf(pane_id), names);
      return ok;
    },
    'pane.send_keys'({ pane_id, keys: names }) {
      press(paneOf(pane_id), names);
      return ok;
    },
    'pane.close'({ pane_id }) {
      close(paneOf(pane_id));
      return ok;
    },
  };

  return (method, params) => {
    if (!Object.hasOwn(methods, method)) fail('invalid_request', `unknown method ${method}`);
    sweep();
    const result = methods[method](params);
    if (/create|apply|close|report/.test(method)) sweep();
    return result;
  };
}
