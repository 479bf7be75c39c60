import { operations } from '@multi-agent-mux/core';
import { globalsOf, withWorkspace } from '../perform.js';
import { eventLine } from '../print/events.js';
import { toJson } from '../print/output.js';
import { asJsonArray, asLines, printEach } from '../print/streams.js';
import { commandFor } from './shared.js';

export const events = commandFor(
  operations.streamEvents,
  'events',
  'print what has happened, oldest first',
  'mam events --last 20 --follow',
).action((options, self) =>
  withWorkspace(self, (workspace) => {
    const stream = workspace.streamEvents(options);
    if (!globalsOf(self).json) return printEach(asLines(stream, eventLine));
    return printEach(options.follow ? asLines(stream, (event) => toJson(event, 0)) : asJsonArray(stream));
  }),
);
