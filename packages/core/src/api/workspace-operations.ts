import { collect } from '../platform/collect.js';
import { describeAdapters } from '../sessions/context/describe-adapters.js';
import { doctor } from '../supervisor/doctor/doctor.js';
import type { WorkContext } from '../work/context.js';
import type { EventOptions } from '../work/events/stream.js';
import { streamEvents, streamNotices } from '../work/events/stream.js';
import { init } from '../work/team/init.js';
import { down, up } from '../work/up.js';
import { flag, forOperator, list, text, timeoutFor, whole } from './inputs.js';
import { operation } from './operation.js';
import { page, servePage } from './page.js';

const timeout = timeoutFor();
const ofEvents = {
  after: whole('seq', 'Only events after this one'),
  last: whole('count', 'Of the events so far, only this many'),
  session: text('name', "Only this session's events"),
};

/** The operations on a workspace as a whole: its team, its events, its page and its health. */
export const workspaceOperations = {
  /** Writes a `mam.yaml` for the installed agents, unless there is one. */
  init: operation(init, {
    options: {
      builder: text('agent', 'The agent that builds'),
      prefer: list('agent', 'The agents to choose first', { notIn: ['cli'] }),
    },
  }),
  up: operation(up, {
    options: {
      names: list('name', 'Only these members', { notIn: ['cli'] }),
      apply: flag(
        'Also give sessions the settings of the file, and restart them if need be; conversations stay',
        forOperator,
      ),
      yes: flag('Approve the commands and grants that have changed in the file', forOperator),
      keepCommands: flag('New commands in the file do not count', { notIn: ['cli', 'mcp'] }),
      timeout,
    },
    tool: {
      name: 'team_up',
      effect: 'directs',
      description: 'Bring the team of mam.yaml to running',
    },
    launches: true,
  }),
  down: operation(down, {
    options: { timeout },
    tool: { name: 'team_down', effect: 'undoes', description: 'Stop the team of mam.yaml, and pause the loops' },
  }),
  events: operation(
    (context: WorkContext, options: EventOptions = {}) => collect(streamEvents(context, { ...options, follow: false })),
    { options: ofEvents },
  ),
  /** What `events` gives, one at a time, and with `follow` also each new one. */
  streamEvents: operation(streamEvents, {
    options: { ...ofEvents, follow: flag('Go on with each new event; with --json, print one object a line') },
    isStream: true,
  }),
  /** From now on, each thing that a person should hear of, until `signal` is aborted. */
  notices: operation(streamNotices, { options: {}, isStream: true }),
  page: operation(page, {
    options: {
      port: whole('number', 'Listen on this port (default: the last one, else a free one)'),
      publicUrl: text('url', 'The address of your tunnel to it, for the phone; none takes that away'),
      keep: flag('Have the service keep it running', { whenOff: 'Do not' }),
      renew: flag('Replace the secret, and shut out every browser that has the old one'),
    },
    isLocal: true,
  }),
  servePage: operation(servePage, { isLocal: true }),
  adapters: operation(describeAdapters, {
    tool: { name: 'list_adapters', effect: 'reads', description: 'List the agents that a session can run' },
  }),
  doctor: operation(doctor, {
    options: {
      fix: flag('Repair what is safe to repair'),
      yes: flag('With --fix, also remove orphans that may hold a conversation'),
      timeout: timeoutFor('probe'),
    },
    isLocal: true,
  }),
};
