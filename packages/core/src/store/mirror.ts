import { Document, visit } from 'yaml';
import { writeAtomically } from '../platform/write-atomically.js';
import type { Session } from './session-row.js';
import { toStoredForm } from './settings/stored-form.js';

const header = '# A mirror of agent-sessions.db for people. mam never reads it, so editing it changes nothing.\n';

/** What strict readers of YAML refuse or take for a line break, and what would reorder the text in an editor. */
const unprintable = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

function mirrored({ name, agent, status, generation, conversation, earlier, uuid, settings }: Session) {
  const proven = conversation && { id: conversation.id, evidence: conversation.evidence };
  return [
    name,
    { agent, status, generation, conversation: proven, earlierConversations: earlier, uuid, ...toStoredForm(settings) },
  ];
}

export function writeMirror(path: string, sessions: Session[]): void {
  const document = new Document(
    { sessions: Object.fromEntries(sessions.map(mirrored)) },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Scalar(_, node) {
      if (String(node.value).search(unprintable) >= 0) node.type = 'QUOTE_DOUBLE';
    },
  });
  const escaped = document
    .toString()
    .replace(unprintable, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
  writeAtomically(path, header + escaped, { fsync: false });
}
