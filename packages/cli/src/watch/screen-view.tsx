import type { SessionView, Workspace } from '@multi-agent-mux/core';
import { Box, Text } from 'ink';
import { useCallback } from 'react';
import { plain } from '../print/output.js';
import { usePolled } from './polling.js';

interface Props {
  workspace: Workspace;
  session: SessionView;
  height: number;
}

/** The end of the session's screen, which is where an agent asks and answers. */
export function ScreenView({ workspace, session: { name, status, ended }, height }: Props) {
  const look = useCallback(
    async () => (status === 'running' ? workspace.screen(name) : `${name} is ${status}${ended ? `: ${ended}` : '.'}`),
    [workspace, name, status, ended],
  );
  const { value, trouble } = usePolled(look);
  const lines = plain(value ?? trouble ?? '')
    .split('\n')
    .filter((line) => line.trim());
  return (
    <Box borderStyle="round" borderDimColor flexDirection="column" height={height} flexShrink={0} overflow="hidden">
      {lines.slice(2 - height).map((line, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row's position is its identity
        <Text key={row} wrap="truncate">
          {line.trimEnd()}
        </Text>
      ))}
    </Box>
  );
}
