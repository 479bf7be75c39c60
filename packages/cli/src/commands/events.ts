import { globalsOf, withWorkspace } from '../perform.js';
import { eventLine } from '../print/events.js';
import { toJson } from '../print/output.js';
import { asJsonArray, asLines, printEach } from '../print/streams.js';
import { command, wholeNumber } from './shared.js';

export const events = command('events', 'print what has happened, oldest first', 'mam events --last 20 --follow')
  .option('--after <seq>', 'only events after this one', wholeNumber)
  .option('--last <count>', 'of the events so far, only this many', wholeNumber)
  .option('--session <name>', "only this session's events")
  .option('--follow', 'go on with each new event; with --json, print one object a line')
  .action((options, self) =>
    withWorkspace(self, (workspace) => {
      const stream = workspace.streamEvents(options);
      if (!globalsOf(self).json) return printEach(asLines(stream, eventLine));
      return printEach(options.follow ? asLines(stream, (event) => toJson(event, 0)) : asJsonArray(stream));
    }),
  );
