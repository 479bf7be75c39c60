import { stringify } from 'yaml';
import { toStoredForm } from '../settings/stored-form.js';
import { writeAtomically } from '../system/write-atomically.js';
import type { Session } from './session-row.js';

const header = '# A mirror of agent-sessions.db for people. mam never reads it, so editing it changes nothing.\n';

function mirrored({ name, agent, status, generation, conversation, earlier, uuid, settings }: Session) {
  const proven = conversation && { id: conversation.id, evidence: conversation.evidence };
  return [
    name,
    { agent, status, generation, conversation: proven, earlierConversations: earlier, uuid, ...toStoredForm(settings) },
  ];
}

export function writeMirror(path: string, sessions: Session[]): void {
  const document = { sessions: Object.fromEntries(sessions.map(mirrored)) };
  writeAtomically(path, header + stringify(document, { aliasDuplicateObjects: false }), { fsync: false });
}
