import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  BaseAgentAdapter,
  fileSize,
  linesWithId,
  linksTo,
  pathArtifacts,
  readJson,
  readJsonLines,
} from '@multi-agent-mux/core/adapter';

const fileOf = ({ home }, id) => join(home, 'conversations', `${id}.jsonl`);

/** The status file of the pane's own process. One with another date is from an earlier process with that pid. */
function statusOf({ home, run }) {
  return run.pids
    .map((pid) => readJson(join(home, 'status', `${pid}.json`)))
    .find((status) => status?.startedAt >= run.startedAt && status.startedAt <= run.aliveUntil);
}

export default class ParrotAdapter extends BaseAgentAdapter {
  contractVersion = 2;
  name = 'parrot';
  command = 'parrot';
  idStrategy = 'pre_assigned';
  isolationLever = 'PARROT_HOME';
  credentialFiles = ['login.json'];
  privateEntries = ['conversations', 'status'];

  realHome(env) {
    return env.PARROT_HOME ?? join(env.HOME, '.parrot');
  }

  seedingList({ realHome }) {
    return linksTo(realHome, ['login.json']);
  }

  launch({ home, conversationId, args }) {
    return { args: ['--id', conversationId, ...args], env: { PARROT_HOME: home } };
  }

  /** Its only tool is a shell, which it tries as it starts. */
  launchConfined(context, { shell }) {
    const { args, env } = this.launch(context);
    const prompt = join(context.runDir, 'prompt.md');
    return {
      args: [...args.filter((arg) => arg !== '--ask'), '--shell', shell, '--prompt-file', prompt],
      env,
      files: { 'prompt.md': context.instructions },
    };
  }

  captureActiveSessionId(context) {
    const status = statusOf(context);
    if (!status) return { reason: 'parrot wrote no status file' };
    return { id: status.id, evidence: 'process', earlier: status.begun.map((id) => ({ id, born: true })) };
  }

  activity(context) {
    const { state = 'starting', draft } = statusOf(context) ?? {};
    return state === 'asking' ? { state: 'blocked', dialog: 'permission' } : { state, draft };
  }

  conversationExists(context, id) {
    return existsSync(fileOf(context, id));
  }

  async *transcript(context, id, cursor) {
    for await (const { role, content, at } of readJsonLines(fileOf(context, id), cursor)) {
      if (role === 'user' || role === 'assistant') yield { kind: role, text: content, at };
      if (role === 'assistant') yield { kind: 'end' };
    }
  }

  transcriptEnd(context, id) {
    return fileSize(fileOf(context, id));
  }

  fork(_context, source, original) {
    const id = crypto.randomUUID();
    return {
      id,
      setup: [
        {
          kind: 'stream',
          path: `conversations/${id}.jsonl`,
          pieces: linesWithId(fileOf(source, original), original, id),
        },
      ],
    };
  }

  purgeArtifacts(context, ids) {
    return pathArtifacts(ids.map((id) => fileOf(context, id)));
  }
}
