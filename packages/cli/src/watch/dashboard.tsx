import { MamError, type Workspace } from '@multi-agent-mux/core';
import { Box, type Key, Text, useApp, useInput, useStdout } from 'ink';
import { useCallback, useState } from 'react';
import { errorsIn } from '../print/carried-errors.js';
import { oneLine } from '../print/table.js';
import { teamOf, usePolled } from './polling.js';
import { ScreenView } from './screen-view.js';
import { SessionList } from './session-list.js';

interface Props {
  workspace: Workspace;
  first: string | undefined;
  firstNotice: string;
  onAttach(name: string): void;
}

/** What the bottom line asks for. It names its session, because rows move when their states change. */
type Prompt = { kind: 'send'; name: string; text: string } | { kind: 'stop'; name: string };

const keys = '↑↓ select   a attach   s send   x stop   r resume   q quit';

export function Dashboard({ workspace, first, firstNotice, onAttach }: Props) {
  const { exit } = useApp();
  const { rows } = useStdout().stdout;
  const { value: sessions, trouble } = usePolled(useCallback(() => teamOf(workspace), [workspace]));
  const [chosen, setChosen] = useState(first);
  const [prompt, setPrompt] = useState<Prompt>();
  const [notice, setNotice] = useState(firstNotice);
  const index = Math.max(0, sessions?.findIndex(({ name }) => name === chosen) ?? 0);
  const session = sessions?.[index];

  function act(doing: string, done: string, work: Promise<unknown>) {
    setNotice(`${doing}…`);
    work.then(
      (result) => setNotice(errorsIn(result)[0]?.message ?? done),
      (error) => setNotice(MamError.from(error).message),
    );
  }

  function answer(asked: Prompt, input: string, key: Key) {
    const { name } = asked;
    if (asked.kind === 'stop' && input === 'y') act(`Stopping ${name}`, `Stopped ${name}.`, workspace.stop([name]));
    if (asked.kind === 'send' && key.return)
      act(`Sending to ${name}`, `Sent or queued for ${name}.`, workspace.send(name, asked.text));
    if (asked.kind === 'stop' || key.return || key.escape) return setPrompt(undefined);
    const edit = (text: string) =>
      key.backspace || key.delete ? [...text].slice(0, -1).join('') : key.ctrl ? text : text + input;
    setPrompt((now) => (now?.kind === 'send' ? { ...now, text: edit(now.text) } : now));
  }

  useInput((input, key) => {
    if (prompt) return answer(prompt, input, key);
    if (input === 'q') return exit();
    if (!session) return;
    const { name } = session;
    const step = key.upArrow || input === 'k' ? -1 : key.downArrow || input === 'j' ? 1 : 0;
    setChosen(sessions?.[index + step]?.name ?? name);
    if (input === 'a' || key.return) onAttach(name);
    if (input === 's') setPrompt({ kind: 'send', name, text: '' });
    if (input === 'x') setPrompt({ kind: 'stop', name });
    if (input === 'r') act(`Resuming ${name}`, `Resumed ${name}.`, workspace.resume([name]));
  });

  const listed = Math.max(1, Math.min(sessions?.length ?? 0, Math.floor(rows / 3)));
  const from = Math.max(0, index - listed + 1);
  const question =
    prompt?.kind === 'send' ? `To ${prompt.name}: ${oneLine(prompt.text)}▏` : `Stop ${prompt?.name}? (y/n)`;
  const hidden = (sessions?.length ?? 0) - listed;
  return (
    <Box flexDirection="column">
      <SessionList sessions={sessions?.slice(from, from + listed) ?? []} selected={session?.name} />
      {session && <ScreenView workspace={workspace} session={session} height={Math.max(3, rows - listed - 4)} />}
      {sessions?.length === 0 && <Text>No sessions. Start one with `mam create`.</Text>}
      <Text wrap={prompt ? 'truncate-start' : 'truncate'}>{prompt ? question : oneLine(trouble ?? notice) || ' '}</Text>
      <Text dimColor wrap="truncate">
        {prompt?.kind === 'send' ? 'Enter send   Esc cancel' : `${keys}${hidden > 0 ? `   (${hidden} more)` : ''}`}
      </Text>
    </Box>
  );
}
