import { basename, dirname } from 'node:path';
import {
  BaseAgentAdapter,
  type Digest,
  fileSize,
  MamError,
  type PaneContext,
  type Sent,
  type SessionContext,
} from '@multi-agent-mux/core/adapter';
import { activity } from './activity.js';
import { guidance, launchConfined } from './confinement.js';
import { dialogIn, lastBox } from './dialogs.js';
import { digest } from './digest.js';
import { checkLogin, expiresAt } from './health.js';
import { realHome, stateFolder } from './home.js';
import { capture } from './identity.js';
import { launch } from './launch.js';
import { purgeArtifacts } from './purge.js';
import { isResumable } from './records.js';
import { fork } from './relocation.js';
import { credentialFiles, privateEntries, seedingList } from './seeds.js';
import { conversationsIn, logOf } from './store.js';
import { refusalAfter, transcript } from './transcript.js';
import { typing, typingFor } from './typing.js';

const skipsPermissions = ['--yolo', '-y', 'yolo'];

export default class GeminiAdapter extends BaseAgentAdapter {
  readonly contractVersion = 2;
  readonly name = 'gemini';
  readonly command = 'gemini';
  readonly idStrategy = 'pre_assigned';
  readonly isolationLever = 'GEMINI_CLI_HOME';
  override readonly testedVersion = '0.72.0';
  override readonly idPattern = /^[A-Za-z\d][\w-]{7,127}$/;
  override readonly typing = typing;
  override readonly credentialFiles = credentialFiles;
  override readonly privateEntries = privateEntries;
  override readonly editingArgs = ['--approval-mode', 'auto_edit'];
  override readonly permissiveArgs = [
    ...skipsPermissions,
    ...['auto_edit', '--allowed-tools', '--allowedTools', '--policy', '--admin-policy', '--adminPolicy'],
    ...['--skip-trust', '--skipTrust', '--include-directories', '--includeDirectories', '--no-sandbox'],
  ];
  override readonly reservedArgs = [
    { flag: /^(-r|--resume|--(session-?(id|file)|list-?sessions|delete-?session))$/i },
    { flag: /^(-p|--prompt|--acp|--experimental-acp)$/, reason: 'mam needs the interactive screen' },
    { flag: /^(-w|--worktree)$/, reason: "it would file the conversation under another folder; use mam's --worktree" },
    { flag: /^--screen-?reader$/i, reason: 'mam cannot read that layout' },
  ];

  realHome = realHome;
  launch = launch;
  captureActiveSessionId = capture;
  activity = activity;
  purgeArtifacts = purgeArtifacts;
  override seedingList = seedingList;
  override typingFor = typingFor;
  override fork = fork;
  override launchConfined = launchConfined;
  override guidance = guidance;
  override conversationsIn = conversationsIn;
  override checkLogin = checkLogin;
  override expiresAt = expiresAt;

  override environmentFor(home: string) {
    if (basename(home) === stateFolder) return { GEMINI_CLI_HOME: dirname(home) };
    throw new MamError('usage', `A home of Gemini CLI must be named ${stateFolder}.`, `Give ${home}/${stateFolder}.`);
  }

  async conversationExists(context: SessionContext, id: string) {
    return isResumable(await logOf(context, id));
  }

  async *transcript(context: SessionContext, id: string, cursor: number) {
    yield* transcript(await logOf(context, id), cursor);
  }

  override async transcriptEnd(context: SessionContext, id: string) {
    return fileSize(await logOf(context, id));
  }

  override async refusalOf(context: PaneContext, { conversationId, cursor }: Sent) {
    return refusalAfter(await logOf(context, conversationId), cursor);
  }

  override async digest(context: SessionContext, id: string, earlier: Digest | undefined) {
    return digest(await logOf(context, id), earlier);
  }

  override async dialogOf(context: PaneContext) {
    const box = lastBox(context.pane);
    if (!box) return undefined;
    // Each tool call adds to the log, and nothing does while it waits.
    const instance = context.conversationId && (await this.transcriptEnd(context, context.conversationId));
    return { ...dialogIn(box), instance };
  }

  override needsAllowMam({ args }: SessionContext) {
    return !args.flatMap((arg) => arg.split('=')).some((word) => skipsPermissions.includes(word));
  }
}
