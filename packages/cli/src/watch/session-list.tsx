import type { SessionView } from '@multi-agent-mux/core';
import { Box, Text } from 'ink';
import { contextOf, stateLine } from '../print/sessions.js';
import { oneLine } from '../print/table.js';

const widths = [2, 15, 9, 27, 8];
const stateColumn = 3;

function colourOf({ attention, conflict, limit, activity }: SessionView): string | undefined {
  if (attention || conflict || activity === 'blocked' || activity === 'unknown') return 'red';
  return limit || activity === 'busy' ? 'yellow' : activity === 'idle' ? 'green' : undefined;
}

/** The last cell takes the rest of the line. */
function Row({ cells, isBold, colour }: { cells: string[]; isBold: boolean; colour?: string }) {
  return (
    <Box>
      {cells.map((cell, column) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a column's position is its identity
        <Box key={column} width={widths[column]} flexShrink={widths[column] ? 0 : 1} paddingRight={1}>
          <Text wrap="truncate" bold={isBold} color={column === stateColumn ? colour : undefined}>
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
      <Row cells={['', 'NAME', 'AGENT', 'STATE', 'CONTEXT', 'JOB']} isBold />
      {sessions.map((session) => {
        const { name, agent, jobTitle } = session;
        const cells = [
          name === selected ? '>' : '',
          name,
          agent ?? '-',
          stateLine(session),
          contextOf(session) ?? '-',
          jobTitle ?? '-',
        ];
        return <Row key={name} cells={cells} isBold={name === selected} colour={colourOf(session)} />;
      })}
    </Box>
  );
}
