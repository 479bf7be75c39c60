import type { SessionView } from '@multi-agent-mux/core';
import { Box, Text } from 'ink';
import { stateOf } from '../print/sessions.js';
import { oneLine } from '../print/table.js';

const widths = [2, 17, 10, 10, 12, 7];
const colours: Record<string, string> = {
  blocked: 'red',
  conflict: 'red',
  unknown: 'red',
  busy: 'yellow',
  idle: 'green',
};
const stateColumn = 3;

/** The last cell takes the rest of the line. */
function Row({ cells, isBold }: { cells: string[]; isBold: boolean }) {
  return (
    <Box>
      {cells.map((cell, column) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a column's position is its identity
        <Box key={column} width={widths[column]} flexShrink={widths[column] ? 0 : 1} paddingRight={1}>
          <Text wrap="truncate" bold={isBold} color={column === stateColumn ? colours[cell] : undefined}>
            {oneLine(cell)}
          </Text>
        </Box>
      ))}
    </Box>
  );
}

export function SessionList({ sessions, selected }: { sessions: SessionView[]; selected: string | undefined }) {
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Row cells={['', 'NAME', 'AGENT', 'STATE', 'JOB', 'QUEUE', 'ROLE']} isBold />
      {sessions.map((session) => {
        const { name, agent, job, queued, role } = session;
        const cells = [
          name === selected ? '>' : '',
          name,
          agent ?? '-',
          stateOf(session),
          job ?? '-',
          `${queued || '-'}`,
          role ?? '',
        ];
        return <Row key={name} cells={cells} isBold={name === selected} />;
      })}
    </Box>
  );
}
